import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Diagnostic, Result, Verdict } from "../types";
import { ActionsContext } from "./actions";
import { replacementLabel } from "./format";
import { Badge } from "./parts";
import { ChangeList } from "./what-if";

/** The contents of the verdict's card. */
export function Headline({ result }: { result: Result }): VNode {
  const actions = useContext(ActionsContext);
  const { reason, request } = result;
  return (
    <>
      <p class="verdict-tags">
        <Badge verdict={result.verdict} tone={toneOf(result)} />
        {request.status && (
          <span class="tag">
            job {request.job_id} · {request.status}
          </span>
        )}
        {result.outlook && (
          <span class={`tag outlook-${result.outlook}`}>outlook: {result.outlook.replace("-", " ")}</span>
        )}
        <span class="tag dialect">{request.settings.dialect} rules</span>
      </p>
      <p class="headline">
        {actions && reason?.line && reason.input !== "cluster" ? (
          <button
            type="button"
            class="reason"
            title="Mark the cause in the request"
            onClick={() => actions.point({ ...reason })}
          >
            {result.summary}
          </button>
        ) : (
          result.summary
        )}
      </p>
      {result.start_text && <p class="start">{result.start_text}</p>}
      {result.also?.map((other) => (
        <p>
          <strong>Also:</strong> {other.text}.
        </p>
      ))}
      {result.outlook && <p>{result.outlook_text}</p>}
      <ChangeList changes={result.changes} />
      <ClusterWords result={result} />
    </>
  );
}

function ClusterWords({ result }: { result: Result }): VNode | null {
  if (!result.cluster_reasons) return null;
  return (
    <div class="cluster-words" data-agreement={result.agreement}>
      <p class="cluster-words-title">Your cluster says</p>
      <ul>
        {result.cluster_reasons.map(({ text, meaning }) => (
          <li>
            <samp>{text}</samp> {meaning && <span class="muted">That is, {meaning}.</span>}
          </li>
        ))}
      </ul>
      {result.agreement_text && <p>{result.agreement_text}</p>}
    </div>
  );
}

/** The colour of an answer. A job that the cluster still has waiting is never green. */
export function toneOf({ verdict, request }: Result): Verdict {
  return request.waiting && (verdict === "fits" || verdict === "accepted") ? "pends" : verdict;
}

export function Remarks({ list }: { list: Diagnostic[] }): VNode | null {
  const actions = useContext(ActionsContext);
  if (list.length === 0) return null;
  return (
    <ul class="remarks">
      {list.map((each) => (
        <li class={`remark remark-${each.severity}`}>
          <span>
            <strong>{each.severity}</strong> {each.message}
          </span>
          {actions && (
            <span class="remark-actions">
              {each.input === "cluster" && <span class="muted">cluster file, line {each.line}</span>}
              {each.line && each.input !== "cluster" && (
                <button type="button" class="plain" onClick={() => actions.point({ ...each })}>
                  {each.input} {each.line}:{each.column}
                </button>
              )}
              {each.replacement !== undefined && (
                <button type="button" onClick={() => actions.mend(each)}>
                  {replacementLabel(each.replacement)}
                </button>
              )}
            </span>
          )}
        </li>
      ))}
    </ul>
  );
}

/** Errors, warnings and a choice of jobs must be seen; other notes can wait. */
export function isUrgent(diagnostic: Diagnostic): boolean {
  return diagnostic.severity !== "note" || diagnostic.code === "several-jobs";
}
