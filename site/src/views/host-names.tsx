import type { VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import { ActionsContext } from "./actions";
import { count, number, some } from "./format";
import { CopyButton } from "./parts";

function sharedLength(names: string[], letterAt: (name: string, offset: number) => string | undefined): number {
  const [first = ""] = names;
  let length = 0;
  while (length < first.length && names.every((name) => letterAt(name, length) === letterAt(first, length))) length++;
  return length;
}

/** Gives a function that drops what long names have in common, so that the part which tells them apart stays. */
export function shortener(names: string[]): (name: string) => string {
  const [fits, context] = [12, 4];
  if (new Set(names).size < 2 || names.every((name) => name.length <= fits)) return (name) => name;
  const start = Math.max(0, sharedLength(names, (name, i) => name[i]) - context);
  const end = sharedLength(names, (name, i) => name[name.length - 1 - i]);
  return (name) => {
    const head = start > 1 ? `…${name.slice(start)}` : name;
    return end > context && head.length > end + 1 ? `${head.slice(0, -end)}…` : head;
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
