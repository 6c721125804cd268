import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Details } from "../views/details";
import { ForecastDetails, ForecastHeadline, verdictOf } from "../views/forecast";
import { Headline } from "../views/verdict";
import type { Workbench } from "./use-workbench";

function Message({ title, children }: { title: string; children: string }): VNode {
  return (
    <>
      <p class="headline">{title}</p>
      <p>{children}</p>
    </>
  );
}

function contents({ answer, forecasting, trouble, view, retry }: Workbench): [verdict: string, VNode] {
  if (trouble) {
    const loading = trouble.kind === "unavailable";
    return [
      "error",
      <>
        <Message title={loading ? "The planner could not be loaded." : "The planner crashed on this input."}>
          {`${loading ? "Check your connection" : "It starts afresh at your next edit"}; your input is kept. The cause: ${trouble.message}.`}
        </Message>
        <button type="button" class="primary" onClick={retry}>
          Try again
        </button>
      </>,
    ];
  }
  if (!answer)
    return ["loading", <Message title="Loading the planner…">It runs in your browser. You can type already.</Message>];
  if (answer.input.job.trim() === "") {
    return [
      "empty",
      <Message title="Paste a job to start.">
        A bsub line, a #BSUB script, the output of bjobs -l, or just a request.
      </Message>,
    ];
  }
  if (view === "plan") return [answer.result.verdict, <Headline result={answer.result} />];
  if (!forecasting.forecast) return ["loading", <Message title="Simulating…">The next edit cancels it.</Message>];
  return [verdictOf(forecasting.forecast), <ForecastHeadline forecast={forecasting.forecast} />];
}

/** The verdict, as a live region that stays in place while its contents change. */
export function VerdictCard({ bench }: { bench: Workbench }): VNode {
  const [verdict, inside] = contents(bench);
  const { progress } = bench.forecasting;
  return (
    <>
      <div
        class={`verdict tone-${verdict}`}
        role="status"
        aria-live="polite"
        data-verdict={verdict}
        data-loads={bench.answer?.loaded.loads}
      >
        {inside}
      </div>
      {bench.view === "forecast" && progress !== undefined && <progress aria-label="Jobs simulated" value={progress} />}
      {bench.undo && <Undo done={bench.undo.done} revert={bench.revert} />}
    </>
  );
}

function Undo({ done, revert }: { done: string; revert: () => void }): VNode {
  const button = useRef<HTMLButtonElement>(null);
  // The button that was clicked is about to go, and the focus must not go with it.
  useEffect(() => button.current?.focus(), [done]);
  return (
    <p class="undo">
      <span>{done}</span>
      <button ref={button} type="button" onClick={revert}>
        Undo
      </button>
    </p>
  );
}

export function Outcome({ bench, brief }: { bench: Workbench; brief?: boolean }): VNode | null {
  const { answer, forecasting, view, trouble } = bench;
  if (!answer || trouble || answer.input.job.trim() === "") return null;
  if (view === "forecast")
    return forecasting.forecast ? <ForecastDetails forecast={forecasting.forecast} brief={brief} /> : null;
  return <Details job={answer.input.job} result={answer.result} exploration={answer.exploration} brief={brief} />;
}
