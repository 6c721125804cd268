import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Input } from "../types";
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

/** A forecast, a triage or a search for start times, which may take long. */
export interface Run<Answer> extends Standing<Answer> {
  engine: Engine;
  /** The answer, unless it is for an earlier input. */
  current?: Answer;
  cancel: () => void;
  again: () => void;
}

/** The calls of a run, on an engine that has its input. It may show a part of its answer early. */
type Calls<Answer> = (engine: Engine, job: string, show: (part: Answer) => void) => Promise<Answer>;

/** Runs in a worker of its own while it is wanted. The next edit ends it if it is still at work. */
export function useRun<Answer>(
  calls: Calls<Answer>,
  given: Input,
  wanted: boolean,
  cluster: Blob | undefined,
): Run<Answer> {
  const [engine] = useState(() => new Engine());
  const [standing, setStanding] = useState<Standing<Answer>>({});
  const [attempt, setAttempt] = useState(0);
  const input = useMemo(() => ({ ...given }), [given.job, given.job_id, cluster, ...snapshotOf(given)]);
  const latest = useRef({ wanted: false });
  const workerIsFree = useRef(Promise.resolve());
  useEffect(() => {
    const isDone = standing.input === input && standing.progress === undefined && !standing.cancelled;
    if (!wanted || isDone) return;
    const run = { wanted: true };
    latest.current = run;
    async function start(): Promise<void> {
      if (!run.wanted) return;
      setStanding(({ answer, input }) => ({ answer, input, progress: 0, reading: true }));
      await workerIsFree.current;
      if (!run.wanted) return;
      await engine.load(input, cluster);
      if (!run.wanted) return;
      setStanding((last) => ({ ...last, reading: false }));
      engine.onProgress = (done, jobs) =>
        run.wanted && setStanding((last) => ({ ...last, progress: done / Math.max(1, jobs) }));
      const answer = await calls(engine, input.job, (part) => {
        if (run.wanted) setStanding({ answer: part, input, progress: 0 });
      });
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
    setStanding((last) => ({ ...(last.input === input && { answer: last.answer, input }), cancelled: true }));
  }
  const current = standing.input === input ? standing.answer : undefined;
  return { ...standing, current, engine, cancel, again: () => setAttempt(attempt + 1) };
}
