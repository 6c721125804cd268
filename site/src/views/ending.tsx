import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Ending, Result } from "../types";
import { ActionsContext } from "./actions";
import { BestChanges } from "./best-changes";
import { DialectTag } from "./dialect";
import { CopyButton } from "./parts";
import { ChangeList } from "./what-if";

/** How a finished job ended. The engine's verdict is on the same job submitted again, so it has no badge here. */
export function EndingHeadline({ result, ending }: { result: Result; ending: Ending }): VNode {
  const interactive = useContext(ActionsContext) !== undefined;
  const { request } = result;
  const { succeeded, lines, resubmissions, notes, unchanged } = ending;
  return (
    <>
      <div class="verdict-tags">
        <span class="badge">{succeeded ? "succeeded" : "failed"}</span>
        {request.job_id && (
          <span class="tag">
            job {request.job_id} · {request.status}
          </span>
        )}
        <DialectTag name={request.settings.dialect} />
      </div>
      <p class="headline">{result.summary}</p>
      {lines?.map((line) => (
        <p>{line}</p>
      ))}
      {resubmissions && (
        <ul class="best-changes" aria-label="How to submit it again">
          {resubmissions.map(({ text, command }) => (
            <li class="resubmission">
              <p>{text}</p>
              {command && <code>{command}</code>}
              {command && interactive && <CopyButton label="Copy" text={() => command} />}
            </li>
          ))}
        </ul>
      )}
      {notes?.map((note) => (
        <p class="muted">{note}</p>
      ))}
      {!resubmissions && <BestChanges result={result} />}
      {unchanged && <p>{unchanged}</p>}
      <ChangeList changes={result.changes} />
    </>
  );
}
