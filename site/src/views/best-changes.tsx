import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Result } from "../types";
import { ActionsContext } from "./actions";
import { CopyButton } from "./parts";
import { ApplyButton } from "./pend";

/** The changes of the short answer. One that is no fix is a command to run. */
export function BestChanges({ result }: { result: Result }): VNode | null {
  const interactive = useContext(ActionsContext) !== undefined;
  const fixes = [...(result.fixes ?? []), ...(result.later_fixes ?? [])];
  if (!result.brief?.changes) return null;
  return (
    <ul class="best-changes" aria-label="What you can do">
      {result.brief.changes.map(({ command, text, fix: number }, i) => {
        const fix = number ? fixes[number - 1] : undefined;
        const toCopy = fix ? fix.command : command;
        return (
          <li>
            <p>
              <code>{command}</code> <span>{text}</span>
            </p>
            {interactive && toCopy && <CopyButton label="Copy" text={() => toCopy} />}
            {fix && <ApplyButton fix={fix} name={`fix ${i + 1}`} />}
          </li>
        );
      })}
    </ul>
  );
}
