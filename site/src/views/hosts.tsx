import type { VNode } from "preact";
import { useContext, useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { HostRow } from "../types";
import { ActionsContext, SpotlightContext, spotlighting } from "./actions";
import { count, number } from "./format";
import { AllNames, HostName, shortener } from "./host-names";
import { HostChanges } from "./what-if";

// Rows have one height, set in the style sheet too, so that only those in view need drawing.
const rowHeight = 48;
const rowsInView = 12;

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

interface RowProps {
  row: HostRow;
  shownName: string;
  scale: number;
  lit: boolean;
  open: boolean;
  toggle: () => void;
}

function Row({ row, shownName, scale, lit, open, toggle }: RowProps): VNode {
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
      <span class="host-taken">{row.tasks ? `takes ${number(row.tasks)}` : ""}</span>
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

export function HostPicture({ rows }: { rows: HostRow[] }): VNode {
  const { host } = useContext(SpotlightContext);
  const scroller = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const [openHost, setOpenHost] = useState<string>();
  const openRow = rows.find((row) => row.hosts[0] === openHost);
  const shorten = useMemo(() => shortener(rows.map((row) => row.hosts[0] ?? "")), [rows]);
  const scale = useMemo(() => rows.reduce((most, row) => Math.max(most, row.total, row.free, row.taken), 1), [rows]);
  const lit = useMemo(
    () => (host === undefined ? -1 : rows.findIndex((row) => row.hosts.includes(host))),
    [rows, host],
  );
  const scrolls = rows.length > rowsInView;
  const first = scrolls ? Math.max(0, Math.min(top, rows.length - rowsInView) - 2) : 0;
  const drawn = rows.slice(first, first + rowsInView + 4);
  const padding = { paddingTop: `${first * rowHeight}px`, height: `${rows.length * rowHeight}px` };

  // The hosts that the job takes come first.
  useEffect(() => scroller.current?.scrollTo(0, 0), [rows]);
  useEffect(() => {
    if (scroller.current && lit >= 0 && (lit < top || lit >= top + rowsInView))
      scroller.current.scrollTop = lit * rowHeight;
  }, [lit]);

  return (
    <>
      <div
        ref={scroller}
        class={scrolls ? "picture picture-scrolls" : "picture"}
        tabIndex={scrolls ? 0 : undefined}
        role={scrolls ? "group" : undefined}
        aria-label={scrolls ? `${count(rows.length, "kind")} of host` : undefined}
        onScroll={(event) => setTop(Math.floor(event.currentTarget.scrollTop / rowHeight))}
      >
        <ul style={scrolls ? padding : undefined}>
          {drawn.map((row, i) => (
            <Row
              key={first + i}
              row={row}
              shownName={shorten(row.hosts[0] ?? "")}
              scale={scale}
              lit={first + i === lit}
              open={row === openRow}
              toggle={() => setOpenHost(row === openRow ? undefined : row.hosts[0])}
            />
          ))}
        </ul>
      </div>
      {openRow && <OpenRow row={openRow} />}
      <Legend items={{ "slots-used": "in use", "slots-taken": "taken by this job", "slots-free": "free" }} />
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
