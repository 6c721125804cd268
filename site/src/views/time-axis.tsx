import type { VNode } from "preact";
import type { Tick } from "../types";

/** A stretch of time from now, in seconds. */
export interface Axis {
  horizon: number;
  ticks: Tick[];
}

export function percent(seconds: number, horizon: number): string {
  return `${(100 * seconds) / horizon}%`;
}

export function TickLabels({ horizon, ticks }: Axis): VNode {
  return (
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
  );
}

export function TickLines({ horizon, ticks }: Axis): VNode {
  return (
    <>
      {ticks.map(({ at }) => (
        <line class="tick-line" x1={percent(at, horizon)} x2={percent(at, horizon)} y2="100%" />
      ))}
    </>
  );
}
