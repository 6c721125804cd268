import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Input, Methods } from "../types";
import { Engine, snapshotOf } from "./client";
import { type Trouble, troubleOf } from "./use-answer";

interface Standing<Answer> {
  answer?: Answer;
  /** The input that the answer is for. */
  input?: Input;
  /** Set while it runs: the share of jobs that are done. */
  progress?: number;
  /** Set while its worker is still reading the input. */
  reading?: boolean;
  cancelled?: boolean;
  trouble?: Trouble;
}

/** A forecast or a triage, which may take long. */
export interface Run<Answer> extends Standing<Answer> {
  engine: Engine;
  cancel: () => void;
  again: () => void;
}

/** Runs in a worker of its own while it is wanted. The next edit ends it if it is still at work. */
export function useRun<M extends "forecast" | "triage">(
  method: M,
  given: Input,
  wanted: boolean,
  cluster: Blob | undefined,
): Run<Methods[M][1]> {
  const [engine] = useState(() => new Engine());
  const [standing, setStanding] = useState<Standing<Methods[M][1]>>({});
  const [attempt, setAttempt] = useState(0);
  // The job id picks a job for the plan, and is nothing to a run.
  const input = useMemo(() => ({ ...given }), [given.job, cluster, ...snapshotOf(given)]);
  const latest = useRef({ wanted: false });
  const workerIsFree = useRef(Promise.resolve());
  useEffect(() => {
    if (!wanted || (standing.input === input && standing.progress === undefined)) return;
    const run = { wanted: true };
    latest.current = run;
    async function start(): Promise<void> {
      setStanding(({ answer, input }) => ({ answer, input, progress: 0, reading: true }));
      await workerIsFree.current;
      if (!run.wanted) return;
      await engine.load(input, cluster);
      if (!run.wanted) return;
      setStanding((last) => ({ ...last, reading: false }));
      engine.onProgress = (done, jobs) => run.wanted && setStanding((last) => ({ ...last, progress: done / jobs }));
      const answer = await engine.call(method, { job: input.job });
      if (run.wanted) setStanding({ answer, input });
    }
    function fail(error: unknown): void {
      if (run.wanted) setStanding({ trouble: troubleOf(error) });
    }
    const pause = setTimeout(() => void start().catch(fail), 150);
    return () => {
      run.wanted = false;
      clearTimeout(pause);
      workerIsFree.current = engine.abandon();
    };
  }, [input, wanted, attempt]);
  function cancel(): void {
    latest.current.wanted = false;
    engine.stop();
    setStanding({ cancelled: true });
  }
  return { ...standing, engine, cancel, again: () => setAttempt(attempt + 1) };
}
