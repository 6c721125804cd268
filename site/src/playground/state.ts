// What a workbench holds, and how each kind of change moves it on.

import type { Answer } from "../engine/use-answer";
import type { Input, Position, View } from "../types";
import type { Work } from "./drafts";

/** What a workbench starts on, or opens later. */
export interface Start {
  input: Input;
  view: View;
  work: Work;
  /** Set when the input came from a link, which may have every setting spelled out. */
  linked?: boolean;
  /** The name of the cluster that a link was made on, which the link does not hold. */
  cluster?: string;
  /** The input's answer, if the build found it. */
  answer?: Answer;
}

/** A change that the page made. */
export interface Step {
  done: string;
  /** Set when it came of using a field, which keeps the focus. Steps in a row of one field are undone together. */
  field?: string;
}

/** Changes the input as typing does. */
export type Edit = (change: Partial<Input>) => void;

/** Changes the input on the page's behalf. One click undoes it. */
export type Replace = (change: Partial<Input>, step: Step) => void;

/** Turns to other work, and leaves the present work as it is. done tells the user what happened. */
export type OpenWork = (start: Start, done: string) => void;

export interface State {
  input: Input;
  view: View;
  work: Work;
  /** False until the user changes this work. */
  touched: boolean;
  /** The count whose plans are shown, or 0 for the answer's own. */
  tasks: number;
  pointed?: Position;
  /** The settings as the last link spelled them out. */
  linkSettings?: Input["settings"];
  linkCluster?: string;
  /** The job before any fix was applied to it. A reply is about that. */
  pastedJob?: string;
  /** Set while a job of a triage is open: the job id from before. */
  beforeRow?: string;
  /** The last step, and the state before it, which may have a step of its own. */
  undo?: Step & { before: State };
}

export function started({ input, view, work, linked, cluster }: Start): State {
  return {
    input,
    view,
    work,
    touched: false,
    tasks: 0,
    linkSettings: linked ? input.settings : undefined,
    linkCluster: cluster,
  };
}

/** A change by typing. Undo ends here, as it would take the typing back too; the editors have their own. */
export function typed(now: State, change: Partial<Input>): State {
  return {
    ...now,
    input: { ...now.input, ...change },
    touched: true,
    tasks: 0,
    pointed: undefined,
    pastedJob: change.job === undefined ? now.pastedJob : undefined,
    undo: undefined,
  };
}

export function stepped(now: State, change: Partial<Input>, step: Step): State {
  const continues = step.field !== undefined && step.field === now.undo?.field;
  return { ...typed(now, change), undo: { ...step, before: (continues && now.undo?.before) || now } };
}

export function opened(now: State, start: Start, done: string): State {
  return { ...started(start), undo: { done, before: now } };
}

export function undone(now: State): State {
  const before = now.undo?.before;
  if (!before) return now;
  // The same work was saved with the step in it, and must be saved again.
  return { ...before, touched: before.touched || before.work === now.work };
}

/** Adds a line to the changes. */
export function withChange(now: State, line: string): State {
  const changes = `${now.input.changes.trimEnd()}\n${line}`.trimStart();
  const shown = line.length > 60 ? `${line.slice(0, 60)}…` : line;
  return stepped(now, { changes }, { done: `What if: ${shown}` });
}

export function withRowOpen(now: State, id: string): State {
  return { ...typed(now, { job_id: id }), touched: now.touched, view: "plan", beforeRow: now.input.job_id };
}

export function backInTriage(now: State): State {
  const input = { ...now.input, job_id: now.beforeRow ?? now.input.job_id };
  return { ...now, input, view: "triage", beforeRow: undefined, undo: undefined };
}

export function withSetting(now: State, name: string, value: string, field?: string): State {
  const kept = Object.keys(now.input.settings).filter((other) => other !== "dialect");
  const stay = name === "dialect" && kept.length > 0 ? ` Your own settings stay: ${kept.join(", ")}.` : "";
  const settings = { ...now.input.settings, [name]: value };
  if (name === "dialect" && value === "") {
    delete settings.dialect;
    return stepped(now, { settings }, { done: "The dialect now follows what you paste.", field });
  }
  return stepped(now, { settings }, { done: `${name} is now ${value || "not set"}.${stay}`, field });
}
