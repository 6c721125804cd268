import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Offering } from "../available/use-available";
import type { Choose } from "../available/use-choosing";
import { AvailableDetails, AvailableHeadline, availableVerdict } from "../available/view";
import type { Answer, Trouble } from "../engine/use-answer";
import type { Run } from "../engine/use-run";
import type { Forecasted, Input, Timed, View } from "../types";
import { Details } from "../views/details";
import { ForecastDetails, ForecastHeadline, verdictOf } from "../views/forecast";
import type { ReplyTo } from "../views/maintenance";
import { TriageChart, TriageHeadline, triageVerdict } from "../views/triage";
import { Headline, stateOf, toneOf } from "../views/verdict";
import { Progress, TimesProgress } from "./progress";
import type { Step } from "./state";
import type { Triaging } from "./use-triage";

/** What was asked, and how far the planner has come with it. */
export interface Inquiry {
  input: Input;
  view: View;
  /** Set while the answers are about a cluster file, and not about hosts that were pasted. */
  onCluster: boolean;
  /** Set while there is no answer because a cluster file is on its way. */
  awaitsCluster: boolean;
  answer?: Answer;
  forecasting: Run<Forecasted>;
  triaging: Triaging;
  offering: Offering;
  /** The one of those that the view shows. */
  run?: Run<unknown>;
  choose: Choose;
  /** The search for start times, where the view's answer comes without them. */
  timing?: Run<unknown>;
  /** That search for the plan, which brings the reply with its time. */
  planTiming?: Run<Timed>;
  trouble?: Trouble;
  /** Set while the answer that is shown is for an earlier input. */
  outdated: boolean;
  /** The id of a job that was asked about, and that the cluster file does not list. */
  unlisted?: string;
}

function Message({ title, children }: { title: string; children: string }): VNode {
  return (
    <>
      <p class="headline">{title}</p>
      <p>{children}</p>
    </>
  );
}

function asksAnything({ answer, input, view, onCluster }: Inquiry): boolean {
  // A cluster file may list the jobs, and if it does not, the answer says why.
  if (view !== "plan" && onCluster) return true;
  const { job, job_id, hosts, workload } = view === "plan" && answer ? answer.input : input;
  return (view === "plan" ? [job, job_id] : [job, hosts, workload]).some((text) => /\S/.test(text));
}

/** An old answer stays in view while the next is found, but not if it is about another job than the one picked. */
function awaitsPickedJob({ view, input, answer }: Inquiry): boolean {
  return view === "plan" && input.job_id !== "" && input.job_id !== answer?.input.job_id;
}

function contents(inquiry: Inquiry, retry: () => void): [verdict: string, VNode] {
  const { answer, forecasting, triaging, run, trouble, view, onCluster, awaitsCluster } = inquiry;
  if (trouble) {
    const loading = trouble.kind === "unavailable";
    const advice = loading ? "Check your connection" : "It starts afresh at your next edit";
    return [
      "error",
      <>
        <Message title={loading ? "The planner could not be loaded." : "The planner crashed on this input."}>
          {`${advice}; your input is kept. The cause: ${trouble.message}.`}
        </Message>
        <button type="button" class="primary" onClick={retry}>
          Try again
        </button>
      </>,
    ];
  }
  if (awaitsCluster)
    return [
      "loading",
      <Message title="Waiting for the cluster…">It is read in your browser. You can type already.</Message>,
    ];
  if (!answer)
    return ["loading", <Message title="Loading the planner…">It runs in your browser. You can type already.</Message>];
  if (awaitsPickedJob(inquiry))
    return ["loading", <Message title={`Planning job ${inquiry.input.job_id}…`}>You can type meanwhile.</Message>];
  if (!asksAnything(inquiry)) {
    if (view === "available")
      return [
        "empty",
        <Message title="Paste your hosts to start.">
          The output of bhosts -w gives the sizes. Add date, bqueues -l and bjobs -u all -l for the waits.
        </Message>,
      ];
    if (view !== "plan")
      return [
        "empty",
        <Message title="Paste a backlog to start.">
          The output of date and bjobs -u all -l, with your hosts and queues.
        </Message>,
      ];
    return [
      "empty",
      <Message title="Paste a job to start.">
        A bsub line, a #BSUB script, the output of bjobs -l, or just a request.
      </Message>,
    ];
  }
  if (inquiry.unlisted) {
    const { unlisted, input } = inquiry;
    return [
      "unlisted",
      <Message title={`Job ${unlisted} is ${input.job_id ? "no longer" : "not"} listed.`}>
        {`It may have ended, or be newer than the cluster file. bhist -l ${unlisted} tells what became of it.`}
      </Message>,
    ];
  }
  const { result } = answer.planned;
  if (view === "plan") return [result.verdict, <Headline result={result} />];
  const forecast = forecasting.answer?.forecast;
  const triage = triaging.answer?.triage;
  if (view === "forecast" && forecast) return [verdictOf(forecast), <ForecastHeadline forecast={forecast} />];
  if (view === "triage" && triage) return [triageVerdict(triage), <TriageHeadline triage={triage} />];
  const offered = inquiry.offering.answer;
  if (view === "available" && offered)
    return [availableVerdict(offered.result), <AvailableHeadline offered={offered} />];
  if (run?.cancelled) {
    return [
      "empty",
      <>
        <Message title="Cancelled.">Your input is kept.</Message>
        <button type="button" onClick={run.again}>
          Start again
        </button>
      </>,
    ];
  }
  if (run?.reading && onCluster)
    return ["loading", <Message title="Reading the jobs…">You can type meanwhile.</Message>];
  return [
    "loading",
    <Message title={view === "triage" ? "Judging the jobs…" : "Simulating…"}>The next edit starts it anew.</Message>,
  ];
}

/** The verdict, as a live region that stays in place while its contents change. */
export function VerdictCard({ inquiry, retry }: { inquiry: Inquiry; retry: () => void }): VNode {
  const [verdict, inside] = contents(inquiry, retry);
  const { answer, view, run, timing, trouble } = inquiry;
  const result = answer?.planned.result;
  const plan = view === "plan" && verdict === result?.verdict ? result : undefined;
  return (
    <>
      <div
        class={`verdict tone-${plan ? toneOf(plan) : verdict}`}
        role="status"
        aria-live="polite"
        aria-busy={inquiry.outdated}
        data-verdict={plan ? stateOf(plan) : verdict}
        data-loads={answer?.fromBuild ? undefined : answer?.loaded.loads}
      >
        {inside}
      </div>
      {run && <Progress run={run} />}
      {timing && !trouble && <TimesProgress run={timing} />}
    </>
  );
}

export function Undo({ step, revert }: { step: Step; revert: () => void }): VNode {
  const button = useRef<HTMLButtonElement>(null);
  // The button that was clicked is about to go, and the focus must not go with it.
  useEffect(() => {
    if (!step.field) button.current?.focus();
  }, [step]);
  return (
    <p class="undo">
      <span role="status">{step.done}</span>
      <button ref={button} type="button" onClick={revert}>
        Undo
      </button>
    </p>
  );
}

export function Outcome({ inquiry, brief }: { inquiry: Inquiry; brief?: boolean }): VNode | null {
  const { answer, forecasting, triaging, view, trouble, awaitsCluster } = inquiry;
  if (!answer || trouble || awaitsCluster || inquiry.unlisted || !asksAnything(inquiry)) return null;
  if (awaitsPickedJob(inquiry)) return null;
  if (view === "forecast")
    return forecasting.answer ? <ForecastDetails forecasted={forecasting.answer} brief={brief} /> : null;
  if (view === "available")
    return <AvailableDetails offering={inquiry.offering} choose={inquiry.choose} brief={brief} />;
  if (view === "triage") {
    const replyTo: ReplyTo = (user) => triaging.engine.call("triageFile", { format: "replies", user });
    const choosing = brief ? {} : { query: triaging.query, setQuery: triaging.setQuery, replyTo };
    return triaging.answer ? <TriageChart triaged={triaging.answer} {...choosing} /> : null;
  }
  return <Details planned={answer.planned} exploration={answer.exploration} brief={brief} />;
}
