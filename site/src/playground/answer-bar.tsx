import type { ComponentChildren, VNode } from "preact";
import type { View } from "../types";

const views: Record<View, string> = { plan: "Plan", forecast: "Forecast", triage: "Triage", available: "Available" };

/** The row that was clicked is gone, and the focus must not go with it. */
function takeFocus(button: HTMLButtonElement | null): void {
  button?.focus();
}

export function BackToTriage({ goBack }: { goBack: () => void }): VNode {
  return (
    <p>
      <button type="button" ref={takeFocus} onClick={goBack}>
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
