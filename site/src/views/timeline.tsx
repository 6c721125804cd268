import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Forecast, Part } from "../types";
import { count, duration } from "./format";
import { Legend } from "./hosts";

const labelledHeight = 22;
const tallestHost = 180;
const mostHosts = 32;
const mostBarsOnHost = 60;

interface Stay {
  name: string;
  kind: "running" | "forecast" | "booked" | "backfilled";
  start: number;
  end: number;
  placement: Part[];
}

interface Bar extends Stay {
  tasks: number;
  /** The slots above it. */
  offset: number;
}

function staysOf({ running = [], jobs }: Forecast): Stay[] {
  const now = running.map((job): Stay => ({
    ...job,
    name: `job ${job.name}`,
    kind: "running",
    start: 0,
    end: job.end ?? Infinity,
  }));
  const later = jobs.flatMap(({ name, start, end = Infinity, placement = [], backfilled, booked }): Stay[] =>
    start === undefined
      ? []
      : [{ name, kind: backfilled ? "backfilled" : booked ? "booked" : "forecast", start, end, placement }],
  );
  return [...now, ...later].sort((a, b) => a.start - b.start);
}

/** Gives each host its bars. Jobs that overlap in time are stacked by their slots. */
function layOut(stays: Stay[]): { hosts: [string, Bar[]][]; cut: boolean } {
  const hosts = new Map<string, Bar[]>();
  let cut = false;
  for (const stay of stays) {
    for (const { host, tasks } of stay.placement) {
      if (!hosts.has(host) && hosts.size < mostHosts) hosts.set(host, []);
      const bars = hosts.get(host);
      if (!bars || bars.length >= mostBarsOnHost) {
        cut = true;
        continue;
      }
      let offset = 0;
      for (const bar of bars.filter((each) => each.end > stay.start).sort((a, b) => a.offset - b.offset)) {
        if (bar.offset >= offset + tasks) break;
        offset = bar.offset + bar.tasks;
      }
      bars.push({ ...stay, tasks, offset });
    }
  }
  return { hosts: [...hosts].sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true })), cut };
}

function ticksUpTo(horizon: number): number[] {
  const hour = 3600;
  const steps = [60, 300, 900, 1800, hour, 2 * hour, 4 * hour, 12 * hour, 24 * hour, 96 * hour, 240 * hour, 720 * hour];
  const step = steps.find((each) => horizon / each <= 5) ?? horizon / 4;
  return Array.from({ length: Math.ceil(horizon / step - 0.3) }, (_, i) => i * step);
}

export function Timeline({ forecast }: { forecast: Forecast }): VNode | null {
  const { hosts, cut } = useMemo(() => layOut(staysOf(forecast)), [forecast]);
  if (hosts.length === 0) return null;
  const all = hosts.flatMap(([, bars]) => bars);
  const horizon = all.reduce((most, bar) => Math.max(most, bar.end < Infinity ? bar.end : bar.start * 1.25), 0) || 3600;
  const share = (seconds: number): string => `${(100 * seconds) / horizon}%`;
  const ticks = ticksUpTo(horizon);
  const depthOf = (bars: Bar[]): number => Math.max(...bars.map((bar) => bar.offset + bar.tasks));
  const slotHeight = Math.min(labelledHeight / Math.min(...all.map((bar) => bar.tasks)), tallestHost / depthOf(all));
  const describe = (bar: Bar): string =>
    `${bar.name}: ${count(bar.tasks, "task")}, ${bar.kind}, from ${duration(bar.start)} ${bar.end < Infinity ? `to ${duration(bar.end)}` : "on"}`;
  return (
    <>
      <div class="timeline">
        <span />
        <svg height="18" aria-hidden="true">
          {ticks.map((tick) => (
            <text class="tick" x={share(tick)} y="12">
              {duration(tick)}
            </text>
          ))}
        </svg>
        {hosts.map(([host, bars]) => (
          <>
            <span class="host-name">{host}</span>
            <svg
              height={Math.max(20, slotHeight * depthOf(bars))}
              role="img"
              aria-label={bars.slice(0, 12).map(describe).join("; ")}
            >
              {ticks.map((tick) => (
                <line x1={share(tick)} x2={share(tick)} y2="100%" />
              ))}
              {bars.map((bar) => (
                <svg
                  x={share(bar.start)}
                  y={bar.offset * slotHeight}
                  width={share(Math.min(bar.end, horizon) - bar.start)}
                  height={Math.max(2, bar.tasks * slotHeight)}
                >
                  <title>{describe(bar)}</title>
                  <rect class={`bar bar-${bar.kind}`} width="100%" height="100%" rx="3" />
                  <text
                    class={`label-${bar.kind}`}
                    x="6"
                    y="14"
                    visibility={bar.tasks * slotHeight < 16 ? "hidden" : undefined}
                  >
                    {bar.name} ×{bar.tasks}
                    {bar.end === Infinity && " →"}
                  </text>
                </svg>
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
      {cut && (
        <p class="muted">
          Only {mostHosts} hosts, and the first {mostBarsOnHost} jobs on each, are drawn.
        </p>
      )}
    </>
  );
}
