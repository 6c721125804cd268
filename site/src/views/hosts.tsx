import type { ComponentChildren, VNode } from "preact";
import { useContext, useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { HostRow } from "../types";
import { ActionsContext, SpotlightContext, spotlighting } from "./actions";
import { count, number } from "./format";
import { AllNames, HostName, shortener } from "./host-names";
import { HostChanges } from "./what-if";

// Rows have one height, set in the style sheet too, so that only those in view need drawing.
const rowHeight = 44;
const rowsInView = 8;
const mostRowsUnscrolled = 12;

/** Slots in use are hatched, the job's are solid, and free ones are empty, so colour is not needed. */
function Slots({ row, scale }: { row: HostRow; scale: number }): VNode {
  const free = Math.max(row.free, row.taken);
  const used = Math.max(0, row.total - free);
  const share = (slots: number): string => `${(100 * slots) / scale}%`;
  const dividers = scale <= 48 ? Array.from({ length: Math.max(0, used + free - 1) }, (_, i) => share(i + 1)) : [];
  return (
    <svg class="slots" aria-hidden="true">
      <rect class="slots-used" width={share(used)} height="100%" />
      <rect class="slots-free" x={share(used)} width={share(free)} height="100%" />
      <rect class="slots-taken" x={share(used)} width={share(row.taken)} height="100%" />
      {dividers.map((x) => (
        <line x1={x} x2={x} y2="100%" />
      ))}
      <rect class="slots-frame" width={share(used + free)} height="100%" />
    </svg>
  );
}

function freeSlots({ free, total }: HostRow): string {
  if (free < 0) return "? free";
  return total < 0 ? `${number(free)} free` : `${number(free)} of ${number(total)} free`;
}

function noteOf(row: HostRow): string {
  if (row.code === "unavailable" || row.code === "closed") return row.text;
  const slots =
    row.tasks && row.tasks !== row.taken ? `${count(row.tasks, "task")} in ${count(row.taken, "slot")} · ` : "";
  return `${slots}${freeSlots(row)} · ${row.text}`;
}

function takes(tasks = 0): string {
  return tasks > 0 ? `takes ${number(tasks)}` : "";
}

interface RowProps {
  row: HostRow;
  shownName: string;
  scale: number;
  /** The longest "takes" of any row. Each makes room for it, so that the bars share one scale. */
  widestTake: string;
  lit: boolean;
  open: boolean;
  toggle: () => void;
}

function Row({ row, shownName, scale, widestTake, lit, open, toggle }: RowProps): VNode {
  const spotlight = useContext(SpotlightContext);
  const interactive = useContext(ActionsContext) !== undefined;
  const [first = ""] = row.hosts;
  const name = (
    <>
      <HostName name={first} shown={shownName} />
      {row.hosts.length > 1 && <small>+{number(row.hosts.length - 1)} alike</small>}
    </>
  );
  return (
    <li class={`host host-${row.code} ${lit ? "lit" : ""}`} {...spotlighting(spotlight, first)}>
      {interactive ? (
        <button type="button" class="host-name" aria-expanded={open} onClick={toggle}>
          {name}
        </button>
      ) : (
        <span class="host-name">{name}</span>
      )}
      <Slots row={row} scale={scale} />
      <span class="host-taken" data-widest={widestTake}>
        {takes(row.tasks)}
      </span>
      <span class="host-note" title={noteOf(row)}>
        {noteOf(row)}
      </span>
    </li>
  );
}

function OpenRow({ row }: { row: HostRow }): VNode {
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => panel.current?.scrollIntoView({ block: "nearest" }), [row.hosts[0]]);
  return (
    <div ref={panel} class="open-row stack">
      <p>
        <strong>{row.hosts.length > 1 ? count(row.hosts.length, "host") : row.hosts[0]}</strong>: {noteOf(row)}
      </p>
      {row.hosts.length > 1 && <AllNames names={row.hosts} />}
      <HostChanges names={row.hosts} code={row.code} />
    </div>
  );
}

/** Its children stand beside the legend. */
export function HostPicture({ rows, children }: { rows: HostRow[]; children?: ComponentChildren }): VNode {
  const { host } = useContext(SpotlightContext);
  const scroller = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const [openHost, setOpenHost] = useState<string>();
  const openRow = rows.find((row) => row.hosts[0] === openHost);
  const shorten = useMemo(() => shortener(rows.map((row) => row.hosts[0] ?? "")), [rows]);
  const scale = useMemo(() => rows.reduce((most, row) => Math.max(most, row.total, row.free, row.taken), 1), [rows]);
  const mostTasks = useMemo(() => rows.reduce((most, row) => Math.max(most, row.tasks ?? 0), 0), [rows]);
  const lit = useMemo(
    () => (host === undefined ? -1 : rows.findIndex((row) => row.hosts.includes(host))),
    [rows, host],
  );
  const scrolls = rows.length > mostRowsUnscrolled;
  const firstInView = scrolls ? Math.max(0, Math.min(top, rows.length - rowsInView)) : 0;
  const first = Math.max(0, firstInView - 2);
  const drawn = scrolls ? rows.slice(first, firstInView + rowsInView + 3) : rows;
  const padding = { paddingTop: `${first * rowHeight}px`, height: `${rows.length * rowHeight}px` };

  // The hosts that the job takes come first.
  useEffect(() => scroller.current?.scrollTo(0, 0), [rows]);
  // A host that is pointed at elsewhere comes into view. One that the wheel brings under the pointer must stay put.
  useEffect(() => {
    const picture = scroller.current;
    if (!picture || lit < 0 || picture.matches(":hover") || picture.querySelector(".lit:focus-within")) return;
    if (lit < top || lit >= top + rowsInView) picture.scrollTop = lit * rowHeight;
  }, [lit]);

  return (
    <>
      <div
        ref={scroller}
        class={scrolls ? "picture picture-scrolls" : "picture"}
        tabIndex={scrolls ? 0 : undefined}
        role={scrolls ? "group" : undefined}
        aria-label={scrolls ? `${count(rows.length, "kind")} of host` : undefined}
        onScroll={(event) => setTop(Math.round(event.currentTarget.scrollTop / rowHeight))}
      >
        <ul style={scrolls ? padding : undefined}>
          {drawn.map((row, i) => (
            <Row
              key={first + i}
              row={row}
              shownName={shorten(row.hosts[0] ?? "")}
              scale={scale}
              widestTake={takes(mostTasks)}
              lit={first + i === lit}
              open={row === openRow}
              toggle={() => setOpenHost(row === openRow ? undefined : row.hosts[0])}
            />
          ))}
        </ul>
      </div>
      {scrolls && (
        <p class="muted rows-in-view">
          Rows {number(firstInView + 1)} to {number(firstInView + rowsInView)} of {number(rows.length)}. Scroll the
          picture for the others.
        </p>
      )}
      {openRow && <OpenRow row={openRow} />}
      <div class="row">
        <Legend items={{ "slots-used": "in use", "slots-taken": "taken by this job", "slots-free": "free" }} />
        {children}
      </div>
    </>
  );
}

export function Legend({ items }: { items: Record<string, string> }): VNode {
  return (
    <p class="legend">
      {Object.entries(items).map(([look, label]) => (
        <span>
          <svg aria-hidden="true">
            <rect class={look} width="100%" height="100%" />
            <rect class="slots-frame" width="100%" height="100%" />
          </svg>
          {label}
        </span>
      ))}
    </p>
  );
}
