import { useEffect, useRef, useState } from "preact/hooks";
import type { Engine } from "../engine/client";
import { type Run, useRun } from "../engine/use-run";
import type { Input, RowPage, RowQuery, Triaged } from "../types";

/** Where the user was in the table when they opened a job. */
export interface Place {
  id: string;
  /** How far below the top of the window its row stood. */
  top: number;
}

/** A triage, with the rows that are shown. It lasts while one of its jobs is open. */
export interface Triaging extends Run<Triaged> {
  query: RowQuery;
  setQuery: (query: RowQuery) => void;
  page?: RowPage;
  left: { current?: Place };
  /** The search for a large backlog's start times. */
  timing?: Run<Triaged>;
}

function withTimes(engine: Engine, job: string): Promise<Triaged> {
  return engine.call("triageTimes", { job });
}

async function promptly(engine: Engine, job: string): Promise<Triaged> {
  const triaged = await engine.call("triage", { job });
  return triaged.slow_to_time ? triaged : withTimes(engine, job);
}

/** A query without the filters that a triage offers no choice for, and so could not show. */
function applicable(query: RowQuery, triaged: Triaged | undefined): RowQuery {
  if (!triaged) return query;
  const { users, queues, codes, triage } = triaged;
  return {
    ...query,
    user: users.find((user) => user === query.user),
    queue: queues.find((queue) => queue === query.queue),
    code: codes.find(({ code }) => code === query.code)?.code,
    standing: triage.totals.find(({ standing }) => standing === query.standing)?.standing,
    changed: triage.changes && query.changed,
  };
}

export function useTriage(input: Input, wanted: boolean, cluster: Blob | undefined): Triaging {
  const run = useRun(promptly, input, wanted, cluster);
  // The times of a large backlog take a second worker, so that the first can sort and filter meanwhile.
  const slow = run.current?.slow_to_time ?? false;
  const timing = useRun(withTimes, input, wanted && slow, cluster);
  const { answer, engine } = slow && timing.current ? timing : run;
  const [asked, setAsked] = useState<{ query: RowQuery; of?: Triaged }>({ query: {} });
  const [shown, setShown] = useState<{ page: RowPage; of?: Triaged }>();
  const left = useRef<Place | undefined>(undefined);
  // Another triage has other groups.
  const query = asked.of === run.answer ? asked.query : applicable({ ...asked.query, group: undefined }, answer);
  useEffect(() => {
    if (!answer) return;
    let isLatest = true;
    // A worker that was ended gives a new answer, or the verdict says why not.
    engine.call("triageRows", query).then(
      (page) => isLatest && setShown({ page, of: run.answer }),
      () => undefined,
    );
    return () => {
      isLatest = false;
    };
  }, [answer, asked]);
  const page = shown?.of === run.answer ? shown?.page : answer?.first;
  return {
    ...run,
    answer,
    engine,
    query,
    setQuery: (next) => setAsked({ query: next, of: run.answer }),
    page,
    left,
    timing: slow ? timing : undefined,
  };
}
