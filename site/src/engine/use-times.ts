import { useMemo } from "preact/hooks";
import type { Input, SpanOption, Timed } from "../types";
import type { Engine } from "./client";
import type { Answer } from "./use-answer";
import { type Run, useRun } from "./use-run";

/** A job's start times. Those of its other spans come last. */
export interface Times extends Timed {
  spans?: SpanOption[];
}

async function findTimes(engine: Engine, job: string, show: (part: Times) => void): Promise<Times> {
  const timed = await engine.call("times", { job });
  show(timed);
  return { ...timed, spans: await engine.call("spanTimes", { job }) };
}

function withTimes(answer: Answer, { result, wait_axis, spans }: Times): Answer {
  const { planned, exploration } = answer;
  return {
    ...answer,
    planned: { ...planned, result, wait_axis },
    exploration: exploration && { ...exploration, spans: spans ?? exploration.spans },
  };
}

/**
 * Adds the start times to an answer that came without them. They are always those of the answer's own input,
 * and the search ends as soon as the input is another.
 */
export function useTimes(
  untimed: Answer | undefined,
  input: Input,
  wanted: boolean,
  cluster: Blob | undefined,
): { answer?: Answer; timing?: Run<Times> } {
  const follow = untimed?.planned.times_follow ?? false;
  const run = useRun(findTimes, untimed?.input ?? input, wanted && follow && untimed?.input === input, cluster);
  const times = follow ? run.current : undefined;
  const answer = useMemo(() => (untimed && times ? withTimes(untimed, times) : untimed), [untimed, times]);
  return { answer, timing: follow ? run : undefined };
}
