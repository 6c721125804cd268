import type { VNode } from "preact";
import type { Run } from "../engine/use-run";

export function Progress({ run, label }: { run: Run<unknown>; label?: string }): VNode | null {
  if (run.progress === undefined) return null;
  return (
    <p class="progress">
      {label && <span class="muted">{label}</span>}
      <progress aria-label={label ?? "Jobs done"} value={run.reading ? undefined : run.progress} />
      <button type="button" onClick={run.cancel}>
        Cancel
      </button>
    </p>
  );
}

/** How far the start times are that follow an answer. The answer stands, whatever becomes of them. */
export function TimesProgress({ run }: { run: Run<unknown> }): VNode {
  const sought = run.current ? "other spans’ times" : "start times";
  if (!run.cancelled && !run.trouble) return <Progress run={run} label={`Finding ${sought}…`} />;
  return (
    <p class="row">
      <span role="status">
        {run.trouble ? `No ${sought}: ${run.trouble.message}.` : `The search for ${sought} is cancelled.`}
      </span>
      <button type="button" onClick={run.again}>
        Start again
      </button>
    </p>
  );
}
