import { useEffect, useMemo, useState } from "preact/hooks";
import type { Input, Methods } from "../types";
import { Engine, snapshotOf } from "./client";
import { type Trouble, troubleOf } from "./use-answer";

interface Standing<Answer> {
  answer?: Answer;
  /** The input that the answer is for. */
  input?: Input;
  /** Set while it runs: the share of jobs that are done. */
  progress?: number;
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
  cluster: Uint8Array | undefined,
): Run<Methods[M][1]> {
  const [engine] = useState(() => new Engine());
  const [standing, setStanding] = useState<Standing<Methods[M][1]>>({});
  const [attempt, setAttempt] = useState(0);
  // The job id picks a job for the plan, and is nothing to a run.
  const input = useMemo(() => ({ ...given }), [given.job, cluster, ...snapshotOf(given)]);
  useEffect(() => {
    if (!wanted || (standing.input === input && standing.progress === undefined)) return;
    let current = true;
    engine.onProgress = (done, jobs) => setStanding((last) => ({ ...last, progress: done / jobs }));
    function fail(error: unknown): void {
      const trouble = troubleOf(error);
      if (current) setStanding(trouble.kind === "stopped" ? { cancelled: true } : { trouble });
    }
    const pause = setTimeout(() => {
      setStanding(({ answer, input }) => ({ answer, input, progress: 0 }));
      Promise.all([engine.load(input, cluster), engine.call(method, { job: input.job })]).then(
        ([, answer]) => current && setStanding({ answer, input }),
        fail,
      );
    }, 150);
    return () => {
      current = false;
      clearTimeout(pause);
      if (engine.busy) engine.stop();
    };
  }, [input, wanted, attempt]);
  return { ...standing, engine, cancel: () => engine.stop(), again: () => setAttempt(attempt + 1) };
}
