// What a workbench holds, and how each kind of change moves it on.

import type { Answer } from "../engine/use-answer";
import { toInput } from "../input";
import type { Input, Position, TextName, View } from "../types";
import { textLabels } from "../views/format";
import { Work } from "./drafts";
import { type History, recorded, type Step } from "./history";

export type { Step };

export type Part = keyof Input;

/** A listed job, changed to see what would come of it. The cluster knows nothing of that, so the paste stays as it is. */
export interface Trial {
  /** The job text to plan in place of the input's. */
  job: string;
  /** The input's job id when it was made. It says nothing of another job. */
  job_id: string;
}

/** All that lasts of a piece of work. */
export interface Contents {
  input: Input;
  view: View;
  trial?: Trial;
  /** The parts of the input that are an example's, and not the user's. */
  example?: Part[];
  /** A file of hosts that is too large for an editor. */
  clusterFile?: File;
  /** Set when the input came from a link, which may have every setting spelled out. */
  linked?: boolean;
  /** The name of the cluster that a link was made on, which the link does not hold. */
  cluster?: string;
}

/** What a workbench starts on, or opens later. */
export interface Start extends Contents {
  work: Work;
  /** The id of the triage's row that is open. */
  row?: string;
  /** The input's answer, if the build found it. */
  answer?: Answer;
}

/** A text that was put in a box all at once. */
export interface Paste {
  name: TextName;
  text: string;
}

/** The page at one time. */
export interface Moment extends Omit<Start, "linked"> {
  /** False while the page may show the view that suits the input in place of the plan. */
  viewChosen: boolean;
  /** False until the user changes this work. */
  touched: boolean;
  /** The count whose plans are shown, or 0 for the answer's own. */
  tasks: number;
  pointed?: Position;
  /** The settings as the last link spelled them out. */
  linkSettings?: Input["settings"];
  /** A paste beside an example, until the planner has said whether it lists hosts or jobs. */
  paste?: Paste;
  /** The change that led here. */
  step?: Step;
  /** How often the browser's Back can take changes back from here. */
  depth: number;
}

export type State = Moment & History;

/** Changes the input as typing does. */
export type Edit = (change: Partial<Input>, paste?: Paste) => void;

/** Changes the input on the page's behalf. */
export type Replace = (change: Partial<Input>, step: Step) => void;

/** Turns to other work, and leaves the present work as it is. done tells the user what happened. */
export type OpenWork = (start: Start, done: string) => void;

const blank = toInput({ job: "" });

export function blankWork(): Start {
  return { input: blank, view: "plan", work: new Work({ opened: false }) };
}

/** The parts that an input has something in. */
export function partsOf(input: Input): Part[] {
  const isGiven = (part: Part): boolean =>
    part === "settings" ? Object.keys(input.settings).length > 0 : input[part] !== "";
  return (Object.keys(input) as Part[]).filter(isGiven);
}

export function started({ linked, ...start }: Start): State {
  const linkSettings = linked ? start.input.settings : undefined;
  return { ...start, linkSettings, viewChosen: false, touched: false, tasks: 0, depth: 0, past: [], future: [] };
}

export function opened(now: State, start: Start, done: string): State {
  return recorded(now, started(start), { done });
}

function changed(now: Moment, change: Partial<Input>): Moment {
  const next = { ...now, input: { ...now.input, ...change }, touched: true, tasks: 0, pointed: undefined };
  next.example = now.example?.filter((part) => !(part in change));
  if ("job" in change || "job_id" in change) next.trial = undefined;
  if ("job_id" in change) next.row = undefined;
  return next;
}

/** A job that the user gives is the one that they ask about, whichever was picked before. */
function given(now: Moment, change: Partial<Input>): Moment {
  return changed(now, "job" in change ? { job_id: "", ...change } : change);
}

export function typed(now: State, change: Partial<Input>, time: number, paste?: Paste): State {
  const next = given(now, change);
  if (!paste) return recorded(now, next, { done: "", field: `typing ${Object.keys(change).join()}`, typedAt: time });
  const besideExample = Boolean(now.example?.length);
  const pasted = { ...next, viewChosen: false, paste: besideExample ? paste : undefined };
  return recorded(now, pasted, { done: "", typedAt: time });
}

export function stepped(now: State, change: Partial<Input>, step: Step): State {
  return recorded(now, changed(now, change), step);
}

/** What opened files bring. */
export interface Brought {
  texts: Partial<Input>;
  clusterFile?: File;
  /** Set if any of them lists hosts or jobs. */
  lists: boolean;
  done: string;
}

export function withFiles(now: State, { texts, clusterFile = now.clusterFile, lists, done }: Brought): State {
  const next = recorded(now, { ...given(now, texts), clusterFile, viewChosen: false }, { done });
  return lists ? withoutExample(next, {}, { done: `${done} The example is put away.` }) : next;
}

/** Ends the wait for what the planner makes of a paste. */
export function afterPaste(now: State, paste: Paste, lists: boolean): State {
  if (now.paste !== paste) return now;
  const next = { ...now, paste: undefined };
  if (!lists) return next;
  // The paste may have landed in the middle of the example's text.
  const landedInExample = now.past.at(-1)?.example?.includes(paste.name) && now.input[paste.name] !== paste.text;
  const alone = landedInExample ? { [paste.name]: paste.text } : {};
  return withoutExample(next, alone, { done: "The example is put away.", field: "example" });
}

function withoutExample(now: State, texts: Partial<Input>, step: Step): State {
  const change = { ...Object.fromEntries((now.example ?? []).map((part) => [part, blank[part]])), ...texts };
  if (Object.keys(change).length === 0) return now;
  // What is left is the user's own, and so is the view.
  const work = now.work.opened ? new Work({ opened: false }) : now.work;
  return recorded(now, { ...changed(now, change), work, view: "plan" }, step);
}

/** Names the parts that are still an example's, if any text is. */
export function exampleText({ example = [] }: Moment): string | undefined {
  const boxes = example.flatMap((part) => (part in textLabels ? textLabels[part as TextName] : []));
  if (boxes.length === 0) return undefined;
  return `The text in ${new Intl.ListFormat("en-GB").format(boxes)} is an example, not yours.`;
}

/** The input for the job that the page is about, as it was pasted. */
export function subjectOf({ input, row }: Moment): Input {
  return row === undefined ? input : { ...input, job_id: row };
}

/** The job text of a trial on that job. */
export function trialOf({ input, row, trial }: Moment): string | undefined {
  return trial?.job_id === (row ?? input.job_id) ? trial.job : undefined;
}

/** Starts a trial, or goes on with it. Without a job text it ends it. */
export function withTrial(now: State, job: string | undefined, step: Step): State {
  const trial = job === undefined ? undefined : { job, job_id: subjectOf(now).job_id };
  return recorded(now, { ...changed(now, {}), trial }, step);
}

export function withJobPicked(now: State, id: string): State {
  const done = id ? `Job ${id} is picked.` : "No job is picked now.";
  return recorded(now, { ...changed(now, { job_id: id }), view: "plan", viewChosen: false }, { done, field: "job_id" });
}

export function withoutClusterFile(now: State): State {
  return recorded(now, { ...changed(now, {}), clusterFile: undefined }, { done: "The file is closed." });
}

/** Adds a line to the changes. */
export function withChange(now: State, line: string): State {
  const changes = `${now.input.changes.trimEnd()}\n${line}`.trimStart();
  const shown = line.length > 60 ? `${line.slice(0, 60)}…` : line;
  return stepped(now, { changes }, { done: `What if: ${shown}` });
}

export function withView(now: State, view: View): State {
  return { ...now, view, viewChosen: true, row: view === "triage" ? undefined : now.row };
}

/** Opens one job of the triage. Without an id it goes back to the table. */
export function withRow(now: State, row: string | undefined): State {
  return { ...withView(now, row === undefined ? "triage" : "plan"), row, tasks: 0, pointed: undefined };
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
