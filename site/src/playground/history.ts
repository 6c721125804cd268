// The page's one history, which Undo, Ctrl+Z and Back all go through. The editors keep none of their own.

import { lengthOf } from "../input";
import type { Moment, State } from "./state";

/** One change. */
export interface Step {
  /** Tells the user what the page did. */
  done: string;
  /** Set when it came of using a field, which keeps the focus. Steps in a row of one field are undone together. */
  field?: string;
  /** Set for typing and pasting: when that was, in milliseconds. */
  typedAt?: number;
}

export interface History {
  /** The nearest moment comes last in both. */
  past: Moment[];
  future: Moment[];
}

/** Typing after a longer pause, in milliseconds, is a change of its own. */
const longestPause = 1000;

/** Each moment may hold its own copy of a large text, so fewer are kept of those. */
function mostKept({ input }: Moment): number {
  return Math.max(10, Math.min(500, Math.floor(1e8 / lengthOf(input))));
}

function momentOf(state: State): Moment {
  const moment: Moment & Partial<History> = { ...state, paste: undefined, pointed: undefined };
  delete moment.past;
  delete moment.future;
  return moment;
}

function continues(step: Step, last: Step | undefined): boolean {
  if (step.field === undefined || step.field !== last?.field) return false;
  return (step.typedAt ?? 0) - (last.typedAt ?? 0) < longestPause;
}

/** Goes on from now to next, so that the step can be taken back. */
export function recorded(now: State, next: Moment, step: Step): State {
  if (continues(step, now.step)) return { ...next, step, depth: now.depth, past: now.past, future: [] };
  // Back takes back all typing since the page's last change at once, or it would take many presses to leave the page.
  const typesOn = step.typedAt !== undefined && (now.step === undefined || now.step.typedAt !== undefined);
  const past = [...now.past, momentOf(now)].slice(-mostKept(now));
  return { ...next, step, depth: now.depth + (typesOn ? 0 : 1), past, future: [] };
}

/** Turns to another moment. Within one piece of work, the user stays in the view that they are in. */
function resumed(now: State, moment: Moment, history: History): State {
  // Under this name the step neither takes the focus nor is continued.
  const step = moment.step && { ...moment.step, field: "history" };
  if (moment.work !== now.work) return { ...moment, ...history, step };
  return { ...moment, ...history, step, touched: true, view: now.view, viewChosen: now.viewChosen, row: now.row };
}

export function undone(now: State): State {
  const before = now.past.at(-1);
  if (!before) return now;
  return resumed(now, before, { past: now.past.slice(0, -1), future: [...now.future, momentOf(now)] });
}

export function redone(now: State): State {
  const after = now.future.at(-1);
  if (!after) return now;
  return resumed(now, after, { past: [...now.past, momentOf(now)], future: now.future.slice(0, -1) });
}

export function backTo(now: State, depth: number): State {
  let state = now;
  while (state.depth > depth && state.past.length > 0) state = undone(state);
  return state;
}

export function forwardTo(now: State, depth: number): State {
  let state = now;
  while ((state.future.at(-1)?.depth ?? Infinity) <= depth) state = redone(state);
  return state;
}
