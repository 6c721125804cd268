import type { VNode } from "preact";
import type { View } from "../types";
import { count } from "../views/format";
import { CopyButton } from "../views/parts";
import type { Workbench } from "./use-workbench";

const views: Record<View, string> = { plan: "Plan", forecast: "Forecast", triage: "Triage" };

/** Picks one of several jobs. The triage has them all. */
function JobChooser({ bench }: { bench: Workbench }): VNode | null {
  const { answer, input } = bench;
  const { choices = [], jobs = 0 } = answer?.planned ?? {};
  const chosen = input.job_id.trim();
  if (jobs < 2 && chosen === "" && (jobs === 0 || /\S/.test(input.job))) return null;
  return (
    <div class="row">
      <label class="inline job-chooser">
        Of {count(jobs, "job")}, plan
        <select
          value={chosen}
          onChange={({ currentTarget: { value } }) =>
            bench.replace({ job_id: value }, { done: "Another job is chosen.", field: "job_id" })
          }
        >
          <option value="">the last in the Job box</option>
          {chosen !== "" && !choices.some(({ id }) => id === chosen) && <option>{chosen}</option>}
          {choices.map(({ id, name }) => (
            <option value={id}>
              {id} {name}
            </option>
          ))}
        </select>
      </label>
      {jobs > 1 && (
        <button type="button" class="plain" onClick={() => bench.setView("triage")}>
          See them all
        </button>
      )}
    </div>
  );
}

/** The row that was clicked is gone, and the focus must not go with it. */
function takeFocus(button: HTMLButtonElement | null): void {
  button?.focus();
}

/** What stands above the verdict: the views, and what can be done with a plan. */
export function AnswerBar({ bench }: { bench: Workbench }): VNode {
  const { answer, view, engine, pastedJob } = bench;
  return (
    <>
      <div class="row spread">
        <div class="switch" role="group" aria-label="View">
          {Object.entries(views).map(([name, label]) => (
            <button type="button" aria-pressed={view === name} onClick={() => bench.setView(name as View)}>
              {label}
            </button>
          ))}
        </div>
        {view === "plan" && answer && (
          <div class="row ticket">
            <CopyButton
              label={pastedJob === undefined ? "Copy as a ticket reply" : "Copy a reply on the job as pasted"}
              text={() => engine.call("ticket", { job: pastedJob ?? answer.input.job })}
            />
          </div>
        )}
      </div>
      {bench.beforeRow !== undefined ? (
        <p>
          <button type="button" ref={takeFocus} onClick={() => history.back()}>
            ← Back to the triage
          </button>
        </p>
      ) : (
        view === "plan" && <JobChooser bench={bench} />
      )}
    </>
  );
}
