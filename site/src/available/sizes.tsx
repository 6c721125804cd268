// The largest jobs: each queue in brief, and all the figures of one.

import type { VNode } from "preact";
import { useId } from "preact/hooks";
import type { AvailableQueue, Size, Sizes } from "../types";
import { Meter } from "../views/parts";
import type { Choose } from "./use-choosing";

interface QueueCardsProps {
  queues: AvailableQueue[];
  shown?: string;
  show?: (name: string) => void;
}

function nowText({ tasks }: Sizes, backfills?: boolean): string {
  if (tasks) return `${tasks.text} now`;
  return backfills ? "nothing now, unless by backfill" : "nothing now";
}

export function QueueCards({ queues, shown, show }: QueueCardsProps): VNode {
  const group = useId();
  return (
    <fieldset class="queue-cards">
      <legend class="visually-hidden">Queue</legend>
      {queues.map(({ name, now, ever, backfills }) => (
        <label key={name} class={name === shown ? "queue-card shown" : "queue-card"}>
          <span class="queue-name">
            {show && <input type="radio" name={group} checked={name === shown} onChange={() => show(name)} />}
            <strong>{name}</strong>
          </span>{" "}
          <span>{nowText(now, backfills)}</span>{" "}
          <Meter kind="now" share={ever.tasks ? (now.tasks?.most ?? 0) / ever.tasks.most : 0} />
          {ever.tasks && <span class="muted">at most {ever.tasks.text}</span>}
        </label>
      ))}
    </fieldset>
  );
}

const measures: (keyof Sizes)[] = ["tasks", "one_host", "whole_hosts", "mem", "gpus"];

function Figure({ size, absent, choose }: { size?: Size; absent: string; choose?: Choose }): VNode {
  if (!size) return <span class="figure muted">{absent}</span>;
  const contents = (
    <>
      <strong>{size.text}</strong> <code>{size.job}</code>
    </>
  );
  if (!choose) return <span class="figure">{contents}</span>;
  return (
    <button type="button" class="figure" onClick={() => choose(size.job, size.text)}>
      {contents}
    </button>
  );
}

export function SizeTable({
  queue: { now, ever, backfills },
  choose,
}: {
  queue: AvailableQueue;
  choose?: Choose;
}): VNode {
  // Under span[hosts=1] the first two rows would be the same.
  const repeats = [now, ever].every((sizes) => sizes.tasks?.job === sizes.one_host?.job);
  const known = measures.slice(repeats ? 1 : 0).filter((measure) => now[measure] ?? ever[measure]);
  if (known.length === 0) return <p class="muted">No such job is known to start, now or later.</p>;
  return (
    <table class="sizes">
      <thead>
        <tr>
          <th scope="col">Starts now</th>
          <th scope="col">At most</th>
        </tr>
      </thead>
      <tbody>
        {known.map((measure) => (
          <tr key={measure}>
            <td>
              <Figure
                size={now[measure]}
                absent={backfills && !now.tasks ? "none, unless by backfill" : "none"}
                choose={choose}
              />
            </td>
            <td>
              <Figure size={ever[measure]} absent="not known" choose={choose} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
