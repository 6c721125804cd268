import { useEffect, useState } from "preact/hooks";
import type { Engine } from "../engine/client";
import { troubleOf } from "../engine/use-answer";
import { type Run, useRun } from "../engine/use-run";
import type { Input, Offered, WaitMap } from "../types";

/** The map of one queue, or why there is none. */
interface Mapped {
  queue: string;
  /** The sizes that it goes with. */
  sizes: Offered;
  map?: WaitMap;
  problem?: string;
}

/** What a user can get. The sizes of all queues come first, and then the map of the queue that is shown. */
export interface Offering extends Run<Offered> {
  queue?: string;
  setQueue: (name: string) => void;
  /** While the shown queue's map is made anew, this is its last one. */
  map?: WaitMap;
  mapIsCurrent: boolean;
  mapProblem?: string;
}

function findSizes(engine: Engine, job: string): Promise<Offered> {
  return engine.call("available", { job, all_queues: true, only_sizes: true });
}

/** The queue that the job goes to, or else the first. */
export function usualQueue({ result: { queues } }: Offered): string | undefined {
  return (queues.find((queue) => queue.is_default) ?? queues[0])?.name;
}

/** The queue that the user picked stays shown until the job goes to another. */
function useShownQueue(sizes?: Offered): [string | undefined, (name: string) => void] {
  const [picked, setPicked] = useState<{ name: string; instead?: string }>();
  const usual = sizes && usualQueue(sizes);
  const holds = picked?.instead === usual && sizes?.result.queues.some(({ name }) => name === picked?.name);
  return [holds ? picked?.name : usual, (name) => setPicked({ name, instead: usual })];
}

export function useAvailable(input: Input, wanted: boolean, cluster: Blob | undefined): Offering {
  const run = useRun(findSizes, input, wanted, cluster);
  const { engine, current } = run;
  const [queue, setQueue] = useShownQueue(run.answer);
  const [maps, setMaps] = useState<Mapped[]>([]);
  const [isAsking, setAsking] = useState(false);
  const mapped = maps.find((each) => each.queue === queue);
  const mapIsCurrent = mapped !== undefined && mapped.sizes === current;

  async function ask(queue: string, sizes: Offered): Promise<void> {
    const keep = (found: Partial<Mapped>): void =>
      setMaps((all) => [{ queue, sizes, ...found }, ...all.filter((each) => each.queue !== queue)]);
    setAsking(true);
    try {
      const parts = { job: input.job, queue, all_queues: true, only_waits: true };
      const waits = await engine.ask(input, cluster, "available", parts);
      keep({ map: waits.maps[0] });
    } catch (error) {
      // An edit stops the worker, and the map is then asked for again.
      const { kind, message } = troubleOf(error);
      if (kind !== "stopped") keep({ problem: message });
    }
    setAsking(false);
  }

  // One map is made at a time, so a walk through the queues leaves no work behind.
  useEffect(() => {
    if (wanted && current && queue !== undefined && !mapIsCurrent && !isAsking) void ask(queue, current);
  }, [wanted, current, queue, mapIsCurrent, isAsking]);

  return { ...run, queue, setQueue, map: mapped?.map, mapIsCurrent, mapProblem: mapped?.problem };
}
