import type { VNode } from "preact";
import type { Bar, Timeline } from "../types";
import { HostName, shortener } from "./host-names";
import { Legend } from "./hosts";

// Heights, in pixels.
const labelledBar = 22;
const smallestLabelledBar = 16;
const tallestLane = 180;

const mostBarsSpoken = 12;

function slotsOf(bars: Bar[]): number {
  return Math.max(...bars.map((bar) => bar.offset + bar.tasks));
}

function percent(seconds: number, horizon: number): string {
  return `${(100 * seconds) / horizon}%`;
}

function JobBar({ bar, horizon, slotHeight }: { bar: Bar; horizon: number; slotHeight: number }): VNode {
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

export function TimelinePicture({ timeline }: { timeline: Timeline }): VNode | null {
  const { horizon, ticks } = timeline;
  const lanes = [...timeline.lanes].sort((a, b) => a.host.localeCompare(b.host, "en", { numeric: true }));
  if (lanes.length === 0) return null;
  const all = lanes.flatMap((lane) => lane.bars);
  const fewestTasks = Math.min(...all.map((bar) => bar.tasks));
  const slotHeight = Math.min(labelledBar / fewestTasks, tallestLane / slotsOf(all));
  const shorten = shortener(lanes.map((lane) => lane.host));
  const spoken = (bars: Bar[]): string[] => bars.slice(0, mostBarsSpoken).map((bar) => bar.text);
  return (
    <>
      <div class="timeline">
        <span />
        <svg height="18" aria-hidden="true">
          {ticks.map(({ at, label }, i) => (
            <foreignObject
              x={percent(at, horizon)}
              width={percent((ticks[i + 1]?.at ?? horizon) - at, horizon)}
              height="100%"
            >
              <p class="whole-words tick">
                <span>{label}</span>
              </p>
            </foreignObject>
          ))}
        </svg>
        {lanes.map(({ host, bars }) => (
          <>
            <span class="host-name">
              <HostName name={host} shown={shorten(host)} />
            </span>
            <svg height={Math.max(20, slotHeight * slotsOf(bars))} role="img" aria-label={spoken(bars).join("; ")}>
              {ticks.map(({ at }) => (
                <line x1={percent(at, horizon)} x2={percent(at, horizon)} y2="100%" />
              ))}
              {bars.map((bar) => (
                <JobBar bar={bar} horizon={horizon} slotHeight={slotHeight} />
              ))}
            </svg>
          </>
        ))}
      </div>
      <Legend
        items={{
          "bar-running": "running now",
          "bar-forecast": "forecast",
          "bar-booked": "booked",
          "bar-backfilled": "backfilled",
        }}
      />
      {timeline.left_out && <p class="muted">{timeline.left_out}</p>}
    </>
  );
}
