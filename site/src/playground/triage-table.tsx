import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../errors";
import type { Judged, RowPage, TriageJob } from "../types";
import { count, number } from "../views/format";
import { CopyButton } from "../views/parts";
import { Doubts } from "../views/remarks";
import { download } from "./files";
import { Filters } from "./triage-filters";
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
      <td class="job-user">{job.user}</td>
      <td class="job-queue">{job.queue}</td>
      <td class="job-tasks">{min > 0 && (min === max ? number(min) : `${number(min)} to ${number(max)}`)}</td>
      <td class="job-outlook">
        {before && before.standing !== job.standing && <span class="muted">{outlookOf(before)} → </span>}
        <span class="standing">{outlookOf(job)}</span>
      </td>
      <td class="job-start">{job.when}</td>
      <td class="job-cause">
        {job.verdict === "invalid" && `Line ${number(job.line)} of the ${job.input}: `}
        {reason?.text} {job.unchecked && <span class="muted">Not checked: {job.unchecked.join(", ")}.</span>}
      </td>
    </tr>
  );
}

function Exports({ triaging, matching }: { triaging: Triaging; matching: number }): VNode {
  const { engine, query, current } = triaging;
  const [saving, setSaving] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const { user } = query;
  async function save(name: string, format: string): Promise<void> {
    if (saving) return;
    setSaving(name);
    setProblem(undefined);
    try {
      // The mark tells a spreadsheet that the file is UTF-8.
      download(name, format === "csv" ? "\uFEFF" : "", await engine.triageFile({ format, rows: query }));
    } catch (error) {
      setProblem(`Not saved: ${messageOf(error)}.`);
    }
    setSaving(undefined);
  }
  // The rows of an earlier input stay in view while the next are found, but are not for saving.
  return (
    <fieldset class="row triage-exports" aria-label="Save the rows shown" disabled={!current || matching === 0}>
      <button type="button" onClick={() => void save("triage.csv", "csv")}>
        Save as CSV
      </button>
      <button type="button" onClick={() => void save("triage.json", "json")}>
        Save as JSON
      </button>
      <button type="button" onClick={() => void save("replies.txt", "replies")}>
        Save a reply for each user
      </button>
      {user && (
        <CopyButton
          label={`Copy the reply to ${user}`}
          text={() => engine.call("triageFile", { format: "replies", user })}
        />
      )}
      {saving && <span role="status">Making {saving}…</span>}
      {problem && <span role="alert">{problem}</span>}
    </fieldset>
  );
}

function Pager({ page, triaging: { query, setQuery } }: { page: RowPage; triaging: Triaging }): VNode {
  const row = useRef<HTMLDivElement>(null);
  const clickedAt = useRef<number | undefined>(undefined);
  // A click counts from the page that was asked for, whose rows may still be on their way.
  const asked = Math.min(query.page ?? 0, page.pages - 1);
  const top = (): number => row.current?.getBoundingClientRect().top ?? 0;
  // Pages differ in height, and the button must stay under the pointer.
  useLayoutEffect(() => {
    if (clickedAt.current !== undefined) scrollBy(0, top() - clickedAt.current);
    clickedAt.current = undefined;
  }, [page]);
  function turn(by: number): void {
    clickedAt.current = top();
    setQuery({ ...query, page: asked + by });
  }
  return (
    <div ref={row} class="row">
      <button type="button" data-repeats disabled={asked === 0} onClick={() => turn(-1)}>
        Previous
      </button>
      <button type="button" data-repeats disabled={asked + 1 === page.pages} onClick={() => turn(1)}>
        Next
      </button>
      Page {number(asked + 1)} of {number(page.pages)}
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
        <Exports triaging={triaging} matching={page.matching} />
      </div>
      <Filters triaged={answer} triaging={triaging} />
      <div class="row" role="status">
        {number(page.matching)} of {count(answer.jobs, "job")}
        {page.matching < answer.jobs && (
          <>
            <button type="button" class="plain" onClick={() => setQuery({ sort, reversed: query.reversed })}>
              Show all
            </button>
            <span class="muted">
              Only these are saved. A reply to one of their users tells of all that user’s jobs.
            </span>
          </>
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
                    data-repeats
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
      {page.pages > 1 && <Pager page={page} triaging={triaging} />}
    </section>
  );
}
