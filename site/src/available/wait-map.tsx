// The map of waits: tasks across, run limit down.

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { MapCell, WaitMap } from "../types";
import { count, number } from "../views/format";
import type { Choose } from "./use-choosing";

interface Spot {
  row: number;
  column: number;
}

/** Where a key leads, as in any grid. It may be past an edge. */
function spotAfter({ key, ctrlKey }: KeyboardEvent, { row, column }: Spot): Spot | undefined {
  const moves: Record<string, Spot> = {
    ArrowLeft: { row, column: column - 1 },
    ArrowRight: { row, column: column + 1 },
    ArrowUp: { row: row - 1, column },
    ArrowDown: { row: row + 1, column },
    PageUp: { row: 0, column },
    PageDown: { row: Infinity, column },
    Home: { row: ctrlKey ? 0 : row, column: 0 },
    End: { row: ctrlKey ? Infinity : row, column: Infinity },
  };
  return moves[key];
}

function within(map: WaitMap, { row, column }: Spot): Spot {
  const clamp = (n: number, length: number): number => Math.max(0, Math.min(n, length - 1));
  return { row: clamp(row, map.rows.length), column: clamp(column, map.tasks.length) };
}

function writtenSpot(map: WaitMap): Spot | undefined {
  return map.rows
    .map(({ cells }, row) => ({ row, column: cells.findIndex(({ wait }) => wait.is_written) }))
    .find(({ column }) => column >= 0);
}

function tileClass({ shade, wait }: MapCell): string {
  return ["tile", `shade-${shade}`, wait.backfilled && "backfilled", wait.is_written && "written"]
    .filter(Boolean)
    .join(" ");
}

function Legend({ map }: { map: WaitMap }): VNode {
  const waits = map.rows.flatMap(({ cells }) => cells.map(({ wait }) => wait));
  const keys = map.legend.map(({ name, text }) => [`shade-${name}`, text]);
  if (waits.some((wait) => wait.backfilled)) keys.push(["shade-plain backfilled", "by backfill"]);
  if (waits.some((wait) => wait.is_written)) keys.push(["shade-plain written", "your job"]);
  return (
    <ul class="map-legend" aria-label="Legend">
      {keys.map(([look, text]) => (
        <li>
          <span class={`tile ${look}`} /> {text}
        </li>
      ))}
    </ul>
  );
}

/** The whole sentence and the bsub line of one cell. A screen reader has the sentence from the cell itself. */
function Readout({ cell }: { cell?: MapCell }): VNode {
  return (
    <p class="map-readout">
      {cell ? (
        <>
          <span>{cell.wait.text}</span> <code>{cell.wait.job}</code>
        </>
      ) : (
        <span class="muted">Choose a cell to write its job.</span>
      )}
    </p>
  );
}

/** Without choose it is a plain table, for a page that is drawn at build time. */
export function WaitMapView({ map, choose }: { map: WaitMap; choose?: Choose }): VNode {
  const table = useRef<HTMLTableElement>(null);
  const [focused, setFocused] = useState<Spot>();
  const [hovered, setHovered] = useState<Spot>();
  const written = writtenSpot(map);
  const tabStop = within(map, focused ?? written ?? { row: 0, column: 0 });
  const pointed = hovered ?? focused ?? written;

  function move(event: KeyboardEvent): void {
    const next = spotAfter(event, tabStop);
    if (!next || event.altKey || event.metaKey) return;
    event.preventDefault();
    const { row, column } = within(map, next);
    setHovered(undefined);
    table.current?.querySelectorAll("button")[row * map.tasks.length + column]?.focus();
  }

  function tile(cell: MapCell, spot: Spot, runLimit: string): VNode {
    const { wait } = cell;
    // A label with two units wraps between them.
    const label = wait.label.replace(/( \d+) /, "$1\u00a0");
    if (!choose)
      return (
        <span class={tileClass(cell)} title={wait.text}>
          {label}
        </span>
      );
    return (
      <button
        type="button"
        class={tileClass(cell)}
        tabIndex={spot.row === tabStop.row && spot.column === tabStop.column ? 0 : -1}
        aria-label={`${label}. ${wait.text}`}
        aria-current={wait.is_written}
        onFocus={() => setFocused(spot)}
        onBlur={() => setFocused(undefined)}
        onMouseEnter={() => setHovered(spot)}
        onClick={() => choose(wait.job, `${count(wait.tasks, "task")} for ${runLimit}`)}
      >
        {label}
      </button>
    );
  }

  return (
    <div class="wait-map">
      {map.if_short && <p class="map-window">{map.if_short}</p>}
      <p class="map-axes" aria-hidden="true">
        <span>Run limit ↓</span> <span>Tasks →</span>
      </p>
      <div class="map-scroller" tabIndex={choose ? undefined : 0}>
        <table
          ref={table}
          role={choose && "grid"}
          aria-label="The wait, by run limit and tasks"
          onKeyDown={move}
          onMouseLeave={() => setHovered(undefined)}
        >
          <thead>
            <tr>
              <th scope="col">
                <span class="visually-hidden">Run limit</span>
              </th>
              {map.tasks.map((tasks, column) => (
                <th scope="col" class={column === pointed?.column ? "pointed" : undefined}>
                  {number(tasks)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {map.rows.map(({ run_limit, cells }, row) => (
              <tr key={run_limit}>
                <th scope="row" class={row === pointed?.row ? "pointed" : undefined}>
                  {run_limit}
                </th>
                {cells.map((cell, column) => (
                  <td>{tile(cell, { row, column }, run_limit)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Legend map={map} />
      {choose && <Readout cell={pointed && map.rows[pointed.row]?.cells[pointed.column]} />}
    </div>
  );
}
