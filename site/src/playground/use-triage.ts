import { useEffect, useRef, useState } from "preact/hooks";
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
}

export function useTriage(input: Input, wanted: boolean, cluster: Blob | undefined): Triaging {
  const run = useRun((engine, job) => engine.call("triage", { job }), input, wanted, cluster);
  const [asked, setAsked] = useState<{ query: RowQuery; of?: Triaged }>({ query: {} });
  const [shown, setShown] = useState<{ page: RowPage; of: Triaged }>();
  const left = useRef<Place | undefined>(undefined);
  const { answer } = run;
  // Another triage has other groups.
  const query = asked.of === answer ? asked.query : { ...asked.query, group: undefined };
  useEffect(() => {
    if (!answer) return;
    // A worker that was ended gives a new answer, or the verdict says why not.
    run.engine.call("triageRows", query).then(
      (page) => setShown({ page, of: answer }),
      () => undefined,
    );
  }, [answer, asked]);
  const page = shown?.of === answer ? shown?.page : answer?.first;
  return { ...run, query, setQuery: (next) => setAsked({ query: next, of: answer }), page, left };
}
