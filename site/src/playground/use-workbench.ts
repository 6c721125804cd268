import { useEffect, useState } from "preact/hooks";
import type { Findings } from "../editor/editor";
import type { Completer } from "../editor/language";
import type { Engine } from "../engine/client";
import { type Answer, type Forecasting, type Trouble, useAnswer, useForecast } from "../engine/use-answer";
import { replaceAt } from "../input";
import type { Input, Position, TextName, View } from "../types";
import type { Actions } from "../views/actions";
import { withOverridesOnly } from "./overrides";

/** What a workbench starts on. */
export interface Start {
  input: Input;
  view: View;
  /** Set when the input came from a link, and so has every setting spelled out. */
  linked?: boolean;
  /** The input's answer, if the build found it. */
  answer?: Answer;
}

interface State {
  input: Input;
  view: View;
  /** False until the user changes anything. */
  touched: boolean;
  /** The count whose plans are shown, or 0 for the answer's own. */
  tasks: number;
  pointed?: Position;
  /** The settings as the last link spelled them out. */
  linkSettings?: Input["settings"];
  /** The job before any fix was applied to it. A reply is about that. */
  pastedJob?: string;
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
  openLink: (input: Input, view: View) => void;
  /** True until the planner has said which of a link's settings differ from the defaults. */
  readingLink: boolean;
  revert: () => void;
  setView: (view: View) => void;
}

function changed(now: State, change: Partial<Input>): State {
  return {
    input: { ...now.input, ...change },
    view: now.view,
    touched: true,
    tasks: 0,
    linkSettings: now.linkSettings,
    pastedJob: change.job === undefined ? now.pastedJob : undefined,
  };
}

function replaced(now: State, change: Partial<Input>, done: string, view = now.view): State {
  return { ...changed(now, change), view, undo: { done, before: now } };
}

export function useWorkbench(engine: Engine, start: Start): Workbench {
  const [state, setState] = useState<State>({
    input: start.input,
    view: start.view,
    touched: false,
    tasks: 0,
    linkSettings: start.linked ? start.input.settings : undefined,
  });
  const { input, view } = state;

  // A link's texts show at once. They are planned when its settings are cut down, so that the table is read only once.
  const readingLink = input.settings === state.linkSettings;
  async function readLink(): Promise<void> {
    // If the planner does not load, the link still opens, and the page says why there is no answer.
    const { settings } = await withOverridesOnly(engine, input).catch(() => input);
    setState((now) => {
      if (now.input.settings !== input.settings) return now;
      return { ...now, input: { ...now.input, settings }, linkSettings: undefined };
    });
  }
  useEffect(() => {
    if (readingLink) void readLink();
  }, [readingLink, input.settings]);

  const asked = readingLink ? undefined : input;
  const { answer: live, trouble, retry } = useAnswer(engine, asked, state.tasks);
  const forecasting = useForecast(view === "forecast" ? asked : undefined);
  // The build's answer stands for its own input alone: the first edit takes it away.
  const built = start.answer?.input === input ? start.answer : undefined;
  const answer = built && !live?.exploration ? built : live;

  const replace: Workbench["replace"] = (change, done, next) => setState((now) => replaced(now, change, done, next));
  // An offer is about the text that it was made for.
  const said =
    view === "forecast" && forecasting.forecasted
      ? { input: forecasting.input, diagnostics: forecasting.forecasted.forecast.diagnostics }
      : { input: answer?.input, diagnostics: answer?.planned.result.diagnostics };

  const actions: Actions = {
    setJob: (job, done) =>
      setState((now) => ({ ...replaced(now, { job }, done), pastedJob: now.pastedJob ?? now.input.job })),
    setSetting: (name, value) => {
      const settings = name === "dialect" ? { dialect: value } : { ...input.settings, [name]: value };
      replace({ settings }, `${name} is now ${value}.`);
    },
    mend: (diagnostic) => {
      const name = diagnostic.input as TextName;
      if (said.input?.[name] !== input[name]) return;
      const mended = replaceAt(input[name], diagnostic, diagnostic.replacement ?? "");
      replace({ [name]: mended }, "The text was mended.");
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
    readingLink,
    openLink: (linked, next) =>
      setState((now) => ({ ...replaced(now, linked, "Opened the link.", next), linkSettings: linked.settings })),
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
