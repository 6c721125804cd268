// Labels for an answer that is not about the user's job as it stands.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";

export function ExampleNote({ text }: { text: string }): VNode {
  return (
    <p class="example-note" data-part="example">
      <span class="tag">Example</span> {text}
    </p>
  );
}

/** The lines of a trial that the paste lacks. */
function addedLines(pasted: string, trial: string): string[] {
  const known = new Set(pasted.split(/[\r\n]+/));
  return trial.split(/[\r\n]+/).filter((line) => line !== "" && !known.has(line));
}

export function TrialNote({ pasted, trial, end }: { pasted: string; trial: string; end: () => void }): VNode {
  const lines = useMemo(() => addedLines(pasted, trial), [pasted, trial]);
  return (
    <div class="notice row spread" data-part="trial">
      <p role="status">
        <strong>A trial.</strong> The job on the cluster is not changed. This is the answer after:
        {lines.map((line) => (
          <code>{line}</code>
        ))}
      </p>
      <button type="button" onClick={end}>
        End the trial
      </button>
    </div>
  );
}
