import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Result, Verdict } from "../types";
import { ActionsContext } from "./actions";
import { BestChanges } from "./best-changes";
import { DialectTag } from "./dialect";
import { EndingHeadline } from "./ending";
import { Badge } from "./parts";
import { Remarks, sortRemarks } from "./remarks";
import { ChangeList } from "./what-if";

/** The contents of the verdict's card. */
export function Headline({ result }: { result: Result }): VNode {
  const { request, ending } = result;
  if (ending) return <EndingHeadline result={result} ending={ending} />;
  if (request.running) return <RunningHeadline result={result} />;
  return (
    <>
      <div class="verdict-tags">
        <Badge verdict={result.verdict} tone={toneOf(result)} />
        {request.job_id && request.status && (
          <span class="tag">
            job {request.job_id} · {request.status}
          </span>
        )}
        {result.outlook && (
          <span class={`tag outlook-${result.outlook}`}>outlook: {result.outlook.replace("-", " ")}</span>
        )}
        {!isOnlyQuoted(result) && <DialectTag name={request.settings.dialect} />}
      </div>
      <p>
        <span class="headline">{result.summary}</span> <ShowCause result={result} />
      </p>
      <ShortAnswer result={result} />
      <ChangeList changes={result.changes} />
      <ClusterWords result={result} />
    </>
  );
}

/** A refusal or a reason that was pasted without its job is explained, but nothing is planned, by any rules. */
function isOnlyQuoted({ request, refusal, reason }: Result): boolean {
  return !request.reading && !request.job_id && (refusal ?? reason) !== undefined;
}

function ShowCause({ result: { reason } }: { result: Result }): VNode | null {
  const actions = useContext(ActionsContext);
  if (!actions || !reason?.line || reason.input === "cluster") return null;
  return (
    <button type="button" class="plain reason" onClick={() => actions.point({ ...reason })}>
      Mark the cause
    </button>
  );
}

/** The engine's verdict is on a new submission of the job, so it has no place here. */
function RunningHeadline({ result }: { result: Result }): VNode {
  const { request } = result;
  return (
    <>
      <p class="verdict-tags">
        <span class="badge tone-fits">{request.status === "RUN" ? "running" : "started"}</span>
        <span class="tag">
          job {request.job_id} · {request.status}
        </span>
      </p>
      <p class="headline">{result.summary}</p>
      <ChangeList changes={result.changes} />
      {result.allowed && (
        <p class="muted">What follows is true of the same job submitted again, with this one off its hosts.</p>
      )}
    </>
  );
}

/** What follows the headline in the engine's short answer. Its warnings are drawn with their places and repairs. */
function ShortAnswer({ result }: { result: Result }): VNode {
  const lines = result.brief?.lines ?? [];
  const warnings = sortRemarks(result).inVerdict;
  const sentences = lines.filter((line) => !warnings.some(({ message }) => message === line));
  return (
    <>
      {sentences.map((line) => (
        <p class={line === result.start_text && result.when ? "start" : undefined}>{line}</p>
      ))}
      <Remarks list={warnings} />
      <BestChanges result={result} />
    </>
  );
}

/** Folded where we find the same cause, as the headline has then said it. */
function ClusterWords({ result }: { result: Result }): VNode | null {
  if (!result.cluster_reasons) return null;
  const agrees = result.agreement === "agrees";
  return (
    <details class="cluster-words" data-agreement={result.agreement} open={!agrees}>
      <summary class="cluster-words-title">{agrees ? "Your cluster agrees" : "Your cluster says"}</summary>
      <ul>
        {result.cluster_reasons.map(({ text, meaning }) => (
          <li>
            <samp>{text}</samp> {meaning && <span class="muted">That is, {meaning}.</span>}
          </li>
        ))}
      </ul>
      {result.agreement_text && <p>{result.agreement_text}</p>}
    </details>
  );
}

/** What became of the job. For one that has started, the verdict is on a new submission and so is not that. */
export function stateOf({ verdict, request, ending }: Result): string {
  if (ending) return "ended";
  return request.running ? "running" : verdict;
}

/** The colour of an answer. A job that the cluster still has waiting is never green. */
export function toneOf({ verdict, request, ending }: Result): Verdict {
  if (ending) return ending.succeeded ? "fits" : "rejected";
  if (request.running) return "fits";
  return request.waiting && (verdict === "fits" || verdict === "accepted") ? "pends" : verdict;
}
