import { useState } from "preact/hooks";
import type { Findings } from "../editor/editor";
import type { Completer } from "../editor/language";
import type { Engine } from "../engine/client";
import { type Answer, type Forecasting, type Trouble, useAnswer, useForecast } from "../engine/use-answer";
import { replaceAt } from "../input";
import type { Input, Position, TextName, View } from "../types";
import type { Actions } from "../views/actions";

interface State {
  input: Input;
  view: View;
  /** False until the user changes anything. */
  touched: boolean;
  /** The count whose plans are shown, or 0 for the answer's own. */
  tasks: number;
  pointed?: Position;
  /** The last change made by a click, and the state before it. */
  undo?: { done: string; before: State };
}

/** An input being worked on, with its answer. The playground and the manual's live examples share it. */
export interface Workbench extends State {
  engine: Engine;
  answer?: Answer;
  forecasting: Forecasting;
  trouble?: Trouble;
  retry: () => void;
  actions: Actions;
  complete: Completer;
  findings: (name: TextName) => Findings | undefined;
  /** A change by typing. */
  edit: (change: Partial<Input>) => void;
  /** A change by a click, which one more click undoes. */
  replace: (change: Partial<Input>, done: string, view?: View) => void;
  revert: () => void;
  setView: (view: View) => void;
}

export function useWorkbench(engine: Engine, first: Input, firstView: View): Workbench {
  const [state, setState] = useState<State>({ input: first, view: firstView, touched: false, tasks: 0 });
  const { input, view } = state;
  const { answer, trouble, retry } = useAnswer(engine, input, state.tasks);
  const forecasting = useForecast(view === "forecast" ? input : undefined);

  const changed = (now: State, change: Partial<Input>): State => ({
    input: { ...now.input, ...change },
    view: now.view,
    touched: true,
    tasks: 0,
  });
  const replace: Workbench["replace"] = (change, done, next) =>
    setState((now) => ({ ...changed(now, change), view: next ?? now.view, undo: { done, before: now } }));
  // An offer is about the text that it was made for.
  const said =
    view === "forecast" && forecasting.forecast
      ? { input: forecasting.input, ...forecasting.forecast }
      : { input: answer?.input, ...answer?.result };

  const actions: Actions = {
    setJob: (job, done) => replace({ job }, done),
    setSetting: (name, value) =>
      replace(
        { settings: name === "dialect" ? { dialect: value } : { ...input.settings, [name]: value } },
        `${name} is now ${value}.`,
      ),
    mend: (diagnostic) => {
      const name = diagnostic.input as TextName;
      if (said.input?.[name] === input[name])
        replace({ [name]: replaceAt(input[name], diagnostic, diagnostic.replacement ?? "") }, "The text was mended.");
    },
    point: (pointed) => setState((now) => ({ ...now, pointed })),
    showCount: (tasks) => setState((now) => ({ ...now, tasks })),
  };

  return {
    ...state,
    engine,
    answer,
    forecasting,
    trouble: trouble ?? (view === "forecast" ? forecasting.trouble : undefined),
    retry,
    actions,
    replace,
    complete: (job, line, column) => engine.call("assist", { job, line, column }),
    findings: (name) =>
      answer && {
        text: answer.input[name],
        diagnostics: (said.input?.[name] === answer.input[name] ? said.diagnostics : undefined) ?? none,
        tokens: name === "job" ? answer.assistance.tokens : undefined,
      },
    edit: (change) => setState((now) => changed(now, change)),
    revert: () => setState((now) => (now.undo ? { ...now.undo.before, touched: true } : now)),
    setView: (next) => setState((now) => ({ ...now, view: next })),
  };
}

const none: never[] = [];
