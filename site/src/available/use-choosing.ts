import { useEffect, useRef } from "preact/hooks";
import type { Engine } from "../engine/client";
import type { Replace } from "../playground/state";
import type { Input, View } from "../types";

/** Makes the job in the editor the one of a bsub line. what names it for the user. */
export type Choose = (line: string, what: string) => void;

interface Page {
  input: Input;
  view: View;
  cluster?: Blob;
  /** Set while the page is on the work that it opened on, and that had no job. */
  openedWithoutJob: boolean;
  replace: Replace;
  setView: (view: View) => void;
  retry: () => void;
}

export function hasJob({ job, job_id }: Input): boolean {
  return /\S/.test(job + job_id);
}

/** A page that opened on what is available turns to the plan at the user's first job, unless that is chosen here. */
export function useChoosing(engine: Engine, page: Page): Choose {
  const { input, view, cluster, openedWithoutJob, replace, setView, retry } = page;
  const awaitsJob = useRef(true);
  useEffect(() => {
    awaitsJob.current &&= openedWithoutJob && view === "available";
    if (awaitsJob.current && hasJob(input)) setView("plan");
  }, [input, view]);

  const latestJob = useRef("");
  latestJob.current = input.job;
  return (line, what) => {
    awaitsJob.current = false;
    const { job } = input;
    Promise.all([engine.load(input, cluster), engine.call("askFor", { job, line })]).then(([, written]) => {
      if (latestJob.current !== job) return;
      // With a field, the focus stays on the map. Each choice has its own, so Undo takes back one.
      replace({ job: written, job_id: "" }, { done: `The job now asks for ${what}.`, field: line });
    }, retry);
  };
}
