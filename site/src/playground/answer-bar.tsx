import type { VNode } from "preact";
import type { Engine } from "../engine/client";
import type { Answer } from "../engine/use-answer";
import type { Input, Planned, View } from "../types";
import { count } from "../views/format";
import { CopyButton } from "../views/parts";
import type { Replace } from "./state";

const views: Record<View, string> = { plan: "Plan", forecast: "Forecast", triage: "Triage" };

interface JobChooserProps {
  input: Input;
  planned?: Planned;
  replace: Replace;
  showAll: () => void;
}

/** Picks one of several jobs. The triage has them all. */
export function JobChooser({ input, planned, replace, showAll }: JobChooserProps): VNode | null {
  const { choices = [], jobs = 0 } = planned ?? {};
  const chosen = input.job_id.trim();
  if (jobs < 2 && chosen === "" && (jobs === 0 || /\S/.test(input.job))) return null;
  return (
    <div class="row">
      <label class="inline job-chooser">
        Of {count(jobs, "job")}, plan
        <select
          value={chosen}
          onChange={({ currentTarget: { value } }) =>
            replace({ job_id: value }, { done: "Another job is chosen.", field: "job_id" })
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
        <button type="button" class="plain" onClick={showAll}>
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

export function BackToTriage(): VNode {
  return (
    <p>
      <button type="button" ref={takeFocus} onClick={() => history.back()}>
        ← Back to the triage
      </button>
    </p>
  );
}

interface AnswerBarProps {
  engine: Engine;
  view: View;
  setView: (view: View) => void;
  answer?: Answer;
  /** The job before any fix was applied to it. A reply is about that. */
  pastedJob?: string;
  /** The reply with its start time, where that came after the answer. */
  ticket?: string;
}

/** What stands above the verdict: the views, and what can be done with a plan. */
export function AnswerBar({ engine, view, setView, answer, pastedJob, ticket }: AnswerBarProps): VNode {
  return (
    <div class="row spread">
      <div class="switch" role="group" aria-label="View">
        {Object.entries(views).map(([name, label]) => (
          <button type="button" aria-pressed={view === name} onClick={() => setView(name as View)}>
            {label}
          </button>
        ))}
      </div>
      {view === "plan" && answer && (
        <div class="row ticket">
          <CopyButton
            label={pastedJob === undefined ? "Copy as a ticket reply" : "Copy a reply on the job as pasted"}
            text={() =>
              (pastedJob === undefined && ticket) || engine.call("ticket", { job: pastedJob ?? answer.input.job })
            }
          />
        </div>
      )}
    </div>
  );
}
