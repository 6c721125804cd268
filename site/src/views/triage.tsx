import type { VNode } from "preact";
import type { Cause, RowQuery, Total, Triage, Triaged, Verdict } from "../types";
import { DialectTag } from "./dialect";
import { count, number } from "./format";
import { Maintenance, MovedStarts, type ReplyTo } from "./maintenance";
import { Meter } from "./parts";
import { isUrgent, Remarks } from "./remarks";
import { ChangeList } from "./what-if";

/** A backlog is green only when every job of it has room, and no job may be missing from it. */
export function triageVerdict({ totals, missing, diagnostics }: Triage): Verdict {
  if (diagnostics.some((each) => each.severity === "error")) return "invalid";
  if (missing) return "pends";
  return totals.some((total) => total.jobs > 0 && total.standing !== "fits") ? "pends" : "fits";
}

export function TriageHeadline({ triage }: { triage: Triage }): VNode {
  return (
    <>
      <div class="verdict-tags">
        <span class="tag">Each job by itself</span>
        <DialectTag name={triage.settings.dialect} />
      </div>
      <p class="headline">{triage.summary}</p>
      {triage.effect && <p>{triage.effect.text}</p>}
      {triage.time_text && <p>{triage.time_text}</p>}
      <ChangeList changes={triage.changes} />
    </>
  );
}

interface Props {
  triaged: Triaged;
  /** Without these, as in a page that the build draws, nothing can be clicked. */
  query?: RowQuery;
  setQuery?: (query: RowQuery) => void;
}

/** A click in the chart takes the place of the last. The user, the order and a queue from its menu stay. */
function withChoice(query: RowQuery | undefined, choice: RowQuery): RowQuery {
  const queue = query?.group === undefined ? query?.queue : undefined;
  return { ...query, page: 0, standing: undefined, code: undefined, group: undefined, queue, ...choice };
}

function Choice({
  wanted,
  query,
  setQuery,
  children,
}: Omit<Props, "triaged"> & { wanted: RowQuery; children: VNode }): VNode {
  if (!setQuery) return <div class="triage-bar">{children}</div>;
  const pressed = query?.standing === wanted.standing && query?.group === wanted.group;
  return (
    <button
      type="button"
      class="triage-bar"
      aria-pressed={pressed}
      onClick={() => setQuery(withChoice(query, pressed ? {} : wanted))}
    >
      {children}
    </button>
  );
}

/** A cause that holds jobs of several queues, as a lack of free slots does, is split by queue. */
function CauseQueues({ cause, query, setQuery }: Omit<Props, "triaged"> & { cause: Cause }): VNode | null {
  const { group, queues, other_queues } = cause;
  if (!queues) return null;
  return (
    <p class="cause-queues">
      <span class="muted">By queue</span>
      {queues.map(({ name, jobs }) => {
        const label = `${name} (${number(jobs)})`;
        if (!setQuery) return <span>{label}</span>;
        const pressed = query?.group === group && query.queue === name;
        return (
          <button
            type="button"
            aria-pressed={pressed}
            onClick={() => setQuery(withChoice(query, { group, queue: pressed ? undefined : name }))}
          >
            {label}
          </button>
        );
      })}
      {other_queues && <span class="muted">and {number(other_queues)} more</span>}
    </p>
  );
}

function StandingBars({ total, triaged, ...choosing }: Props & { total: Total }): VNode {
  const { standing } = total;
  const causes = triaged.causes.filter((cause) => cause.standing === standing);
  const [few, more] = [causes.slice(0, 5), causes.slice(5)].map((some) =>
    some.map((cause) => (
      <>
        <Choice {...choosing} wanted={{ group: cause.group }}>
          <>
            <Meter share={cause.jobs / triaged.jobs} kind="cause" />
            <span>
              {cause.text} <span class="muted">· {cause.size}</span>
            </span>
          </>
        </Choice>
        <CauseQueues {...choosing} cause={cause} />
      </>
    )),
  );
  return (
    <li class={`standing-${standing}`}>
      <Choice {...choosing} wanted={{ standing }}>
        <>
          <Meter share={total.jobs / triaged.jobs} kind="total" />
          <strong>
            {number(total.jobs)} {total.text}{" "}
            {total.before !== undefined && <span class="muted">before: {number(total.before)}</span>}
          </strong>
        </>
      </Choice>
      {few}
      {causes.length > 5 && (
        <details>
          <summary class="muted">{count(causes.length - 5, "more cause")}</summary>
          {more}
        </details>
      )}
    </li>
  );
}

/** The totals, and under each its causes. Every bar is a share of all the jobs. */
export function TriageChart({ replyTo, ...props }: Props & { replyTo?: ReplyTo }): VNode {
  const { triage, jobs, unlisted, closures } = props.triaged;
  return (
    <>
      <Remarks list={triage.diagnostics.filter(isUrgent)} />
      {closures.map((closure) => (
        <Maintenance closure={closure} replyTo={replyTo} />
      ))}
      {triage.moves && <MovedStarts moves={triage.moves} />}
      {jobs > 0 && (
        <ul class="triage-chart" aria-label="Totals and causes">
          {triage.totals.map((total) => (
            <StandingBars {...props} total={total} />
          ))}
          {unlisted > 0 && <li class="muted">The table has the jobs of {count(unlisted, "smaller cause")} too.</li>}
        </ul>
      )}
    </>
  );
}
