import type { ComponentChildren, VNode } from "preact";
import type { Input, Planned, View } from "../types";
import { count } from "../views/format";
import type { Replace } from "./state";

const views: Record<View, string> = { plan: "Plan", forecast: "Forecast", triage: "Triage", available: "Available" };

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
  view: View;
  setView: (view: View) => void;
  /** What can be done with the answer. */
  children: ComponentChildren;
}

/** What stands above the verdict. */
export function AnswerBar({ view, setView, children }: AnswerBarProps): VNode {
  return (
    <div class="row spread">
      <div class="switch" role="group" aria-label="View">
        {Object.entries(views).map(([name, label]) => (
          <button type="button" aria-pressed={view === name} onClick={() => setView(name as View)}>
            {label}
          </button>
        ))}
      </div>
      {children}
    </div>
  );
}
