import { useRef } from "preact/hooks";
import type { Engine } from "../engine/client";
import { stepped, withView } from "../playground/state";
import type { Update } from "../playground/use-workbench";
import type { Input } from "../types";

/** Makes the job in the editor the one of a bsub line. what names it for the user. */
export type Choose = (line: string, what: string) => void;

export function useChoosing(
  engine: Engine,
  input: Input,
  cluster: Blob | undefined,
  update: Update,
  retry: () => void,
): Choose {
  const latestJob = useRef("");
  latestJob.current = input.job;
  return (line, what) => {
    const { job } = input;
    // With a field, the focus stays on the map. Each choice has its own, so Undo takes back one.
    const step = { done: `The job now asks for ${what}.`, field: line };
    engine.ask(input, cluster, "askFor", { job, line }).then((written) => {
      if (latestJob.current !== job) return;
      update((now) => withView(stepped(now, { job: written, job_id: "" }, step), "available"));
    }, retry);
  };
}
