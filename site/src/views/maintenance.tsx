// What a what-if does to running jobs, and to the starts of pending ones.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ShownClosure, HitJob, Move, Moves } from "../types";
import { count } from "./format";
import { CopyButton, Fold } from "./parts";

/** Gives the reply to one user, or without a user those to all. */
export type ReplyTo = (user?: string) => Promise<string>;

function JobLines({ jobs, unlisted }: { jobs: (HitJob | Move)[]; unlisted: number }): VNode | null {
  if (jobs.length === 0) return null;
  return (
    <ul class="assumptions">
      {jobs.map(({ id, user, text }) => (
        <li>
          Job <span class="names">{id}</span> {user && `of ${user} `}
          {text}.
        </li>
      ))}
      {unlisted > 0 && <li>and {count(unlisted, "more job")}</li>}
    </ul>
  );
}

function OwnerReplies({ owners, replyTo }: { owners: string[]; replyTo: ReplyTo }): VNode {
  const [chosen, setChosen] = useState<string>();
  const owner = owners.find((each) => each === chosen) ?? owners[0];
  return (
    <div class="row">
      <label class="inline">
        Owner
        <select value={owner} onChange={(event) => setChosen(event.currentTarget.value)}>
          {owners.map((name) => (
            <option>{name}</option>
          ))}
        </select>
      </label>
      <CopyButton label="Copy this owner’s reply" text={() => replyTo(owner)} />
      <CopyButton label="Copy all replies" text={() => replyTo()} />
    </div>
  );
}

export function Maintenance({ closure, replyTo }: { closure: ShownClosure; replyTo?: ReplyTo }): VNode {
  const { names, text, jobs, unlisted, owners } = closure;
  return (
    <Fold name="maintenance" title="Maintenance" note={`closing ${names}`} open>
      <p>{text}</p>
      <JobLines jobs={jobs} unlisted={unlisted} />
      {replyTo && owners.length > 0 && <OwnerReplies owners={owners} replyTo={replyTo} />}
    </Fold>
  );
}

export function MovedStarts({ moves: { text, sooner, later, largest = [] } }: { moves: Moves }): VNode {
  return (
    <Fold name="moves" title="Whose start moves" open>
      <p>{text}</p>
      <JobLines jobs={largest} unlisted={sooner + later - largest.length} />
    </Fold>
  );
}
