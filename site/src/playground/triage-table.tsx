import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../errors";
import type { Judged, RowQuery, TriageJob, Triaged } from "../types";
import { count, number } from "../views/format";
import { CopyButton } from "../views/parts";
import { Doubts } from "../views/remarks";
import { download } from "./files";
import type { Triaging } from "./use-triage";

const columns = {
  id: "Job",
  user: "User",
  queue: "Queue",
  tasks: "Tasks",
  "": "Outlook",
  start: "Starts",
  cause: "Cause",
};

function outlookOf({ outlook, verdict }: Judged): string {
  return (outlook ?? verdict).replace("-", " ");
}

function Row({ job, open }: { job: TriageJob; open: () => void }): VNode {
  const { before, reason, min, max } = job;
  return (
    <tr class={`standing-${job.standing}`}>
      <th scope="row">
        <button type="button" class="plain" data-job={job.id} onClick={open}>
          {job.id}
        </button>{" "}
        <span class="muted">{job.name.slice(0, 40)}</span>
      </th>
      <td>{job.user}</td>
      <td>{job.queue}</td>
      <td>{min > 0 && (min === max ? number(min) : `${number(min)} to ${number(max)}`)}</td>
      <td>
        {before && before.standing !== job.standing && <span class="muted">{outlookOf(before)} → </span>}
        <span class="standing">{outlookOf(job)}</span>
      </td>
      <td>{job.when}</td>
      <td>
        {job.verdict === "invalid" && `Line ${number(job.line)} of the ${job.input}: `}
        {reason?.text} {job.unchecked && <span class="muted">Not checked: {job.unchecked.join(", ")}.</span>}
      </td>
    </tr>
  );
}

function Filters({ triaged, triaging: { query, setQuery } }: { triaged: Triaged; triaging: Triaging }): VNode {
  const same = (values: string[]): [string, string][] => values.map((value) => [value, value]);
  const filters: [string, "user" | "queue" | "code" | "standing", [string, string][]][] = [
    ["User", "user", same(triaged.users)],
    ["Queue", "queue", same(triaged.queues)],
    ["Cause", "code", same(triaged.codes)],
    ["Outlook", "standing", triaged.triage.totals.map(({ standing, text }) => [standing, text])],
  ];
  const set = (change: RowQuery): void => setQuery({ ...query, group: undefined, page: 0, ...change });
  return (
    <div class="controls triage-filters">
      {filters.map(([label, name, options]) => (
        <label>
          {label}
          <select value={query[name] ?? ""} onChange={(event) => set({ [name]: event.currentTarget.value })}>
            <option value="">all</option>
            {options.map(([value, text]) => (
              <option value={value}>{text}</option>
            ))}
          </select>
        </label>
      ))}
      {triaged.triage.changes && (
        <label class="check">
          <input
            type="checkbox"
            checked={query.changed}
            onChange={(event) => set({ changed: event.currentTarget.checked })}
          />
          Only what the changes move
        </label>
      )}
    </div>
  );
}

function Exports({ triaging: { engine, query } }: { triaging: Triaging }): VNode {
  const [problem, setProblem] = useState<string>();
  const { user } = query;
  function save(name: string, format: string): void {
    engine.call("triageFile", { format }).then(
      // The mark tells a spreadsheet that the file is UTF-8.
      (text) => download(name, format === "csv" ? `\uFEFF${text}` : text),
      (error: unknown) => setProblem(`Not saved: ${messageOf(error)}.`),
    );
  }
  return (
    <div class="row">
      <button type="button" onClick={() => save("triage.csv", "csv")}>
        Save as CSV
      </button>
      <button type="button" onClick={() => save("triage.json", "json")}>
        Save as JSON
      </button>
      <button type="button" onClick={() => save("replies.txt", "replies")}>
        Save a reply for each user
      </button>
      {user && (
        <CopyButton
          label={`Copy the reply to ${user}`}
          text={() => engine.call("triageFile", { format: "replies", user })}
        />
      )}
      {problem && <span role="alert">{problem}</span>}
    </div>
  );
}

export function TriageTable({
  triaging,
  openRow,
}: {
  triaging: Triaging;
  openRow: (id: string) => void;
}): VNode | null {
  const { answer, page, query, setQuery, left } = triaging;
  const table = useRef<HTMLTableElement>(null);
  const buttonOf = (id: string): HTMLElement | null | undefined =>
    table.current?.querySelector(`[data-job="${CSS.escape(id)}"]`);
  const topOf = (id: string): number => buttonOf(id)?.getBoundingClientRect().top ?? 0;
  useLayoutEffect(() => {
    if (!left.current) return;
    buttonOf(left.current.id)?.focus({ preventScroll: true });
    scrollBy(0, topOf(left.current.id) - left.current.top);
    left.current = undefined;
  }, []);
  if (!answer || !page || answer.jobs === 0) return null;
  function open(id: string): void {
    left.current = { id, top: topOf(id) };
    openRow(id);
  }
  const sort = query.sort ?? "";
  const direction = query.reversed ? "descending" : "ascending";
  return (
    <section class="panel triage-table" data-part="jobs">
      <Doubts list={answer.doubts} />
      <div class="row spread">
        <h2>Jobs</h2>
        <Exports triaging={triaging} />
      </div>
      <Filters triaged={answer} triaging={triaging} />
      <div class="row" role="status">
        {number(page.matching)} of {count(answer.jobs, "job")}
        {page.matching < answer.jobs && (
          <button type="button" class="plain" onClick={() => setQuery({})}>
            Show all
          </button>
        )}
      </div>
      <div class="scrolls">
        <table ref={table}>
          <thead>
            <tr>
              {Object.entries(columns).map(([name, label]) => (
                <th aria-sort={name === sort ? direction : undefined}>
                  <button
                    type="button"
                    class="plain"
                    onClick={() =>
                      setQuery({ ...query, page: 0, sort: name, reversed: name === sort && !query.reversed })
                    }
                  >
                    {label}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {page.rows.map((job) => (
              <Row job={job} open={() => open(job.id)} />
            ))}
          </tbody>
        </table>
      </div>
      {page.pages > 1 && (
        <div class="row">
          <button type="button" disabled={page.page === 0} onClick={() => setQuery({ ...query, page: page.page - 1 })}>
            Previous
          </button>
          Page {number(page.page + 1)} of {number(page.pages)}
          <button
            type="button"
            disabled={page.page + 1 === page.pages}
            onClick={() => setQuery({ ...query, page: page.page + 1 })}
          >
            Next
          </button>
        </div>
      )}
    </section>
  );
}
