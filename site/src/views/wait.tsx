// When the chosen job starts, and what comes before.

import type { VNode } from "preact";
import type { Bar, Planned, Result } from "../types";
import { count } from "./format";
import { Legend } from "./hosts";
import { type Axis, percent, TickLabels, TickLines } from "./time-axis";

const roles: Record<Bar["role"], { label: string; look: string }> = {
  "waits-for": { label: "Waits for", look: "bar-running" },
  ahead: { label: "Goes first", look: "bar-booked" },
  own: { label: "This job", look: "bar-forecast" },
};

/** No bar is narrower than this share of the axis. */
const narrowest = 0.015;

function Stretch({ from, to, look, horizon }: { from: number; to: number; look: string; horizon: number }): VNode {
  const length = Math.max(Math.min(to, horizon) - from, narrowest * horizon);
  return (
    <rect class={`bar ${look}`} x={percent(from, horizon)} y="2" width={percent(length, horizon)} height="14" rx="3" />
  );
}

/** The words stand above the bar and say all that it shows, so they can be read however short it is. */
function Row({ bar, axis, result }: { bar: Bar; axis: Axis; result: Result }): VNode {
  const { label, look } = roles[bar.role];
  const { horizon } = axis;
  const likely = bar.role === "own" && result.likely_start !== bar.start ? result.likely_start : undefined;
  return (
    <li data-role={bar.role}>
      <p>
        <strong>{label}</strong> <span class="names">{bar.id}</span>: <span class="muted">{bar.text}</span>
      </p>
      <svg height="18" aria-hidden="true">
        <TickLines {...axis} />
        <Stretch from={bar.start} to={bar.end ?? horizon} look={look} horizon={horizon} />
        {likely !== undefined && (
          <Stretch
            from={Math.min(likely, bar.start)}
            to={Math.max(likely, bar.start)}
            look="bar-likely"
            horizon={horizon}
          />
        )}
      </svg>
      {likely !== undefined && (
        <Legend
          items={{ "bar-likely": `may start ${result.when}`, "bar-forecast": "its run, if jobs run to their limits" }}
        />
      )}
    </li>
  );
}

function WaitTimeline({ bars, axis, result }: { bars: Bar[]; axis: Axis; result: Result }): VNode {
  const drawn = new Set(bars.map((bar) => bar.id));
  const undrawn = (result.ahead_count ?? 0) - (result.ahead ?? []).filter((id) => drawn.has(id)).length;
  return (
    <div class="wait">
      <TickLabels {...axis} />
      <ol aria-label="Timeline of the wait">
        {bars.map((bar) => (
          <Row bar={bar} axis={axis} result={result} />
        ))}
      </ol>
      {undrawn > 0 && <p class="muted">Not drawn: {count(undrawn, "more job")} ahead.</p>}
    </div>
  );
}

export function hasWait({ timeline, waits_for_text, rank_text, time_notes }: Result): boolean {
  return [timeline, waits_for_text, rank_text, time_notes].some(Boolean);
}

export function WaitDetails({ result, wait_axis }: Planned): VNode {
  const { timeline, waits_for_text, rank_text, time_notes, brief } = result;
  return (
    <>
      {timeline && wait_axis && <WaitTimeline bars={timeline} axis={wait_axis} result={result} />}
      {waits_for_text && <p>{waits_for_text}</p>}
      {rank_text && !brief?.lines?.includes(rank_text) && <p>{rank_text}</p>}
      {time_notes && (
        <ul class="assumptions muted">
          {time_notes.map((text) => (
            <li>{text}</li>
          ))}
        </ul>
      )}
    </>
  );
}
