// The controls that try a change to the cluster.

import type { VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Limit } from "../types";
import { ActionsContext } from "./actions";

function AmountForm(props: {
  label: string;
  least: number;
  first: number;
  action: string;
  act: (n: number) => void;
}): VNode {
  const [typed, setTyped] = useState(String(props.first));
  return (
    <form
      class="row"
      onSubmit={(event) => {
        event.preventDefault();
        props.act(Number(typed));
      }}
    >
      <input
        type="number"
        required
        min={props.least}
        aria-label={props.label}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <button>{props.action}</button>
    </form>
  );
}

/** code is that of the hosts' group. */
export function HostChanges({ names, code }: { names: string[]; code?: string }): VNode | null {
  const actions = useContext(ActionsContext);
  if (!actions) return null;
  const closed = code === "closed" || code === "unavailable";
  const them = names.length > 1 ? "them" : "it";
  const [first = ""] = names;
  return (
    <div class="row what-if">
      <span class="muted">What if you</span>
      <button type="button" onClick={() => actions.change(`${closed ? "open" : "close"} ${names.join(" ")}`)}>
        {closed ? "open" : "close"} {them}
      </button>
      <span class="muted">or add</span>
      <AmountForm
        label={`Hosts to add like ${first}`}
        least={1}
        first={1}
        action={`more like ${them}`}
        act={(n) => actions.change(`add ${first}-new[1-${n}] like ${first}`)}
      />
    </div>
  );
}

function nameInChange(limit: Limit): string {
  // Each host has its own JL/U, and the one shown is that of limit.host.
  if (limit.name === "host JL/U" && limit.host) return `host ${limit.host} JL/U`;
  return limit.resource === "slots" ? limit.name : `${limit.name} ${limit.resource}`;
}

/** Sizes are written with their units, so they are changed in the text. */
export function LimitChange({ limit }: { limit: Limit }): VNode | null {
  const actions = useContext(ActionsContext);
  if (!actions || !["slots", "jobs", "gpus"].includes(limit.resource)) return null;
  const name = nameInChange(limit);
  return (
    <div class="row what-if">
      <span class="muted">What if it were</span>
      <AmountForm
        key={limit.amount}
        label={`Another amount for ${name}`}
        least={0}
        first={Math.ceil(Math.max(limit.amount, limit.held + (limit.asked ?? 0)))}
        action="Try"
        act={(n) => actions.change(`limit ${name} ${n}`)}
      />
    </div>
  );
}

export function ChangeList({ changes }: { changes?: string[] }): VNode | null {
  if (!changes) return null;
  return (
    <div class="cluster-words" data-part="changed">
      <p class="cluster-words-title">What is changed</p>
      <ul>
        {changes.map((text) => (
          <li>{text}</li>
        ))}
      </ul>
    </div>
  );
}
