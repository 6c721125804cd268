import type { VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import { ActionsContext } from "./actions";
import { count, number, some } from "./format";
import { CopyButton } from "./parts";

function sharedStart(a: string, b = ""): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** What follows the word or the number in which a name first differs from all others. */
function tailOf(name: string, neighbours: (string | undefined)[]): string {
  const differsAt = Math.max(...neighbours.map((other) => sharedStart(name, other)));
  return name.slice(differsAt).replace(/^[^\p{L}\d.]?(\d+|\p{L}+)?/u, "");
}

/** Gives a function that drops what long names have in common, so that the part which tells them apart stays. */
export function shortener(names: string[]): (name: string) => string {
  const [fits, context] = [12, 4];
  const sorted = [...new Set(names)].sort();
  if (sorted.length < 2 || sorted.every((name) => name.length <= fits)) return (name) => name;
  const start = sharedStart(sorted[0] ?? "", sorted.at(-1)) - context;
  const tails = new Map(sorted.map((name, i) => [name, tailOf(name, [sorted[i - 1], sorted[i + 1]])]));
  const uses = new Map<string, number>();
  for (const tail of tails.values()) uses.set(tail, (uses.get(tail) ?? 0) + 1);
  return (name) => {
    const head = start > 1 ? `…${name.slice(start)}` : name;
    const tail = tails.get(name) ?? "";
    if (name.length <= fits) return head;
    if (tail.length > context && (uses.get(tail) ?? 0) > 1) return `${head.slice(0, -tail.length)}…`;
    const domain = /\.\p{L}.*/u.exec(tail)?.[0];
    return domain ? `${head.slice(0, -domain.length)}…` : head;
  };
}

/** A name that is cut in its middle where it does not fit, as hosts mostly differ at their ends. */
export function HostName({ name, shown }: { name: string; shown: string }): VNode {
  return (
    <span class="cut-in-middle" title={name}>
      <span>{shown.slice(0, -5)}</span>
      <span>{shown.slice(-5)}</span>
    </span>
  );
}

export function AllNames({ names }: { names: string[] }): VNode {
  const text = names.join(" ");
  return (
    <span class="all-names">
      <textarea class="by-hand" readOnly aria-label={count(names.length, "host")} value={text} />
      <span class="row">
        <CopyButton label="Copy the names" text={() => text} />
      </span>
    </span>
  );
}

/** A few names, which open to all. */
export function SomeNames({ names, after }: { names: string[]; after: string }): VNode {
  const few = 8;
  const [open, setOpen] = useState(false);
  const opens = useContext(ActionsContext) !== undefined && names.length > few + 1;
  return (
    <>
      <span class="names">{opens ? `${names.slice(0, few).join(", ")} ` : some(names, few)}</span>
      {opens && (
        <button type="button" class="plain" aria-expanded={open} onClick={() => setOpen(!open)}>
          and {number(names.length - few)} more
        </button>
      )}
      {after}
      {opens && open && <AllNames names={names} />}
    </>
  );
}
