import type { VNode } from "preact";
import type { LaneBar, Timeline } from "../types";
import { number } from "./format";
import { HostName, shortener } from "./host-names";
import { Legend } from "./hosts";
import { percent, TickLabels, TickLines } from "./time-axis";

// Heights, in pixels.
const labelledBar = 22;
const smallestLabelledBar = 16;
const tallestLane = 180;

// Widths, in pixels: of a label's character, and about the least of a lane on a phone and elsewhere.
const character = 7;
const narrowLane = 200;
const wideLane = 380;

const mostBarsSpoken = 12;
const mostCaptions = 12;

function slotsOf(bars: LaneBar[]): number {
  return Math.max(...bars.map((bar) => bar.offset + bar.tasks));
}

function JobBar({ bar, horizon, slotHeight }: { bar: LaneBar; horizon: number; slotHeight: number }): VNode {
  const height = bar.tasks * slotHeight;
  const length = (bar.end ?? horizon) - bar.start;
  return (
    <svg
      x={percent(bar.start, horizon)}
      y={bar.offset * slotHeight}
      width={percent(length, horizon)}
      height={Math.max(2, height)}
    >
      <title>{bar.text}</title>
      <rect class={`bar bar-${bar.kind}`} width="100%" height="100%" rx="3" />
      {height >= smallestLabelledBar && (
        <foreignObject width="100%" height="100%">
          <p class={`whole-words label-${bar.kind}`}>
            <span>{bar.name}</span> <span>×{bar.tasks}</span> {bar.end === undefined && <span>→</span>}
          </p>
        </foreignObject>
      )}
    </svg>
  );
}

/** Names, under their lane, the bars that are too small to hold their names. */
function Captions({
  bars,
  horizon,
  slotHeight,
}: {
  bars: LaneBar[];
  horizon: number;
  slotHeight: number;
}): VNode | null {
  const holdsName = (bar: LaneBar, lane: number): boolean =>
    bar.tasks * slotHeight >= smallestLabelledBar &&
    (((bar.end ?? horizon) - bar.start) / horizon) * lane >= (bar.name.length + 1) * character;
  const small = bars.filter((bar) => !holdsName(bar, narrowLane));
  if (small.length === 0) return null;
  return (
    <p class="captions">
      {small.slice(0, mostCaptions).map((bar) => (
        <span class={holdsName(bar, wideLane) ? "when-narrow" : undefined}>
          <span class="names">{bar.name}</span> <span class="muted">({bar.during})</span>
        </span>
      ))}
      {small.length > mostCaptions && <span class="muted">and {number(small.length - mostCaptions)} more</span>}
    </p>
  );
}

export function TimelinePicture({ timeline }: { timeline: Timeline }): VNode | null {
  const { horizon } = timeline;
  const lanes = [...timeline.lanes].sort((a, b) => a.host.localeCompare(b.host, "en", { numeric: true }));
  if (lanes.length === 0) return null;
  const all = lanes.flatMap((lane) => lane.bars);
  const fewestTasks = Math.min(...all.map((bar) => bar.tasks));
  const slotHeight = Math.min(labelledBar / fewestTasks, tallestLane / slotsOf(all));
  const shorten = shortener(lanes.map((lane) => lane.host));
  const spoken = (bars: LaneBar[]): string[] => bars.slice(0, mostBarsSpoken).map((bar) => bar.text);
  return (
    <>
      <div class="timeline">
        <span />
        <TickLabels {...timeline} />
        {lanes.map(({ host, bars }) => (
          <>
            <span class="host-name">
              <HostName name={host} shown={shorten(host)} />
            </span>
            <svg height={Math.max(20, slotHeight * slotsOf(bars))} role="img" aria-label={spoken(bars).join("; ")}>
              <TickLines {...timeline} />
              {bars.map((bar) => (
                <JobBar bar={bar} horizon={horizon} slotHeight={slotHeight} />
              ))}
            </svg>
            <Captions bars={bars} horizon={horizon} slotHeight={slotHeight} />
          </>
        ))}
      </div>
      <Legend
        items={{
          "bar-running": "running now",
          "bar-forecast": "forecast",
          "bar-booked": "booked",
          "bar-backfilled": "backfill, ahead of a booking",
        }}
      />
      {timeline.left_out && <p class="muted">{timeline.left_out}</p>}
    </>
  );
}
