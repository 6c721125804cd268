import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Command, Result, Verdict } from "../types";
import { ActionsContext } from "./actions";
import { Badge } from "./parts";
import { Remarks, sortRemarks } from "./remarks";
import { ChangeList } from "./what-if";

/** The contents of the verdict's card. */
export function Headline({ result }: { result: Result }): VNode {
  const actions = useContext(ActionsContext);
  const { reason, request } = result;
  if (request.running) return <RunningHeadline result={result} />;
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
      <ShortAnswer result={result} />
      <ChangeList changes={result.changes} />
      <ClusterWords result={result} />
    </>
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
  const { lines = [], changes } = result.brief ?? {};
  const warnings = sortRemarks(result).inVerdict;
  const sentences = lines.filter((line) => !warnings.some(({ message }) => message === line));
  return (
    <>
      {sentences.map((line) => (
        <p class={line === result.start_text && result.when ? "start" : undefined}>{line}</p>
      ))}
      <Remarks list={warnings} />
      {changes && <BestChanges list={changes} />}
    </>
  );
}

function BestChanges({ list }: { list: Command[] }): VNode {
  return (
    <ul class="best-changes" aria-label="What you can do">
      {list.map(({ command, text }) => (
        <li>
          <code>{command}</code> <span>{text}</span>
        </li>
      ))}
    </ul>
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
  if (request.running) return "fits";
  return request.waiting && (verdict === "fits" || verdict === "accepted") ? "pends" : verdict;
}
