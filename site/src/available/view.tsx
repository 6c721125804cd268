// The view of what a user can get.

import type { ComponentChildren, VNode } from "preact";
import type { Available, Offered, Verdict } from "../types";
import { count } from "../views/format";
import { Fold } from "../views/parts";
import { LaterRemarks, Remarks, sortRemarks } from "../views/remarks";
import { ChangeList } from "../views/what-if";
import { QueueCards, SizeTable } from "./sizes";
import { type Offering, usualQueue } from "./use-available";
import type { Choose } from "./use-choosing";
import { WaitMapView } from "./wait-map";

export function availableVerdict({ diagnostics, queues }: Available): Verdict {
  if (diagnostics.some(({ severity }) => severity === "error")) return "invalid";
  if (queues.length === 0) return "rejected";
  return queues.some(({ now }) => now.tasks) ? "fits" : "pends";
}

/** The contents of the verdict's card. */
export function AvailableHeadline({ offered: { headline, result } }: { offered: Offered }): VNode {
  const hasQueues = result.queues.length > 0;
  return (
    <>
      <p class="headline">{headline}</p>
      {result.options && (
        <p>
          For a job with <code>{result.options}</code>
        </p>
      )}
      {hasQueues && result.summary && <p>{result.summary}</p>}
      {hasQueues && <p class="muted">{result.units}</p>}
      <ChangeList changes={result.changes} />
    </>
  );
}

export function UserField({ user, setUser }: { user: string; setUser: (user: string) => void }): VNode {
  return (
    <p class="row">
      <label class="inline">
        For user
        <input
          type="text"
          size={12}
          value={user}
          placeholder="login name"
          spellcheck={false}
          autocapitalize="none"
          onInput={(event) => setUser(event.currentTarget.value)}
        />
      </label>
      <span class="muted">Queues and limits differ by user.</span>
    </p>
  );
}

function LeftOut({ result: { left_out, queues } }: { result: Available }): VNode | null {
  if (!left_out) return null;
  const isAll = queues.length === 0;
  return (
    <Fold key={String(isAll)} name="left-out" title="Left out" note={count(left_out.length, "queue")} open={isAll}>
      <ul class="stack">
        {left_out.map(({ name, reason }) => (
          <li>
            <strong>{name}</strong> {reason}
          </li>
        ))}
      </ul>
    </Fold>
  );
}

interface QueuesProps {
  result: Available;
  shown?: string;
  show?: (name: string) => void;
  choose?: Choose;
  /** The map of the queue that is shown. */
  children: ComponentChildren;
}

function Queues({ result: { queues }, shown, show, choose, children }: QueuesProps): VNode | null {
  const queue = queues.find(({ name }) => name === shown);
  if (!queue) return null;
  const where = queue.name && ` in queue ${queue.name}`;
  return (
    <>
      {queues.length > 1 && <QueueCards queues={queues} shown={shown} show={show} />}
      <div class="panel" data-part="map">
        <p class="available-title">Estimated wait{where}</p>
        {children}
      </div>
      <div class="panel" data-part="sizes">
        <p class="available-title">The largest jobs{where}</p>
        <SizeTable queue={queue} choose={choose} />
      </div>
    </>
  );
}

function ShownMap({ offering, choose }: { offering: Offering; choose: Choose }): VNode {
  const { queue, map, mapIsCurrent, mapProblem, cancelled } = offering;
  if (mapProblem) return <p role="alert">There is no map: {mapProblem}.</p>;
  const isBusy = !mapIsCurrent && !cancelled;
  return (
    <div class={mapIsCurrent ? "map-holder" : "map-holder outdated"} aria-busy={isBusy}>
      {isBusy && <span class="map-busy muted">Finding the waits…</span>}
      {map && <WaitMapView key={queue} map={map} choose={choose} />}
    </div>
  );
}

interface DetailsProps {
  offering: Offering;
  choose: Choose;
  brief?: boolean;
}

export function AvailableDetails({ offering, choose, brief }: DetailsProps): VNode | null {
  const result = offering.answer?.result;
  if (!result) return null;
  const remarks = sortRemarks(result);
  return (
    <div class={offering.current ? "available stack" : "available stack outdated"}>
      <Remarks list={remarks.errors} />
      <Queues result={result} shown={offering.queue} show={offering.setQueue} choose={choose}>
        <ShownMap offering={offering} choose={choose} />
      </Queues>
      <LeftOut result={result} />
      {!brief && <LaterRemarks {...remarks} />}
    </div>
  );
}

/** A whole answer, as the build draws it. */
export function StaticAvailable({ offered }: { offered: Offered }): VNode {
  const shown = usualQueue(offered);
  const map = offered.maps[offered.result.queues.findIndex(({ name }) => name === shown)];
  return (
    <div class="available stack">
      <Queues result={offered.result} shown={shown}>
        {map && <WaitMapView map={map} />}
      </Queues>
      <LeftOut result={offered.result} />
    </div>
  );
}
