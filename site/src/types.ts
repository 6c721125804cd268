// The planner's types are generated from Go. These are the site's own.

import type * as planner from "./generated";

export type * from "./generated";

/** An input as the planner takes and gives it, with only the job required. */
export type SparseInput = planner.Input;

/** An input as the page holds it, with every field filled in. */
export type Input = Required<SparseInput>;

export type TextName = "job" | "hosts" | "policy" | "workload" | "changes";
export type View = "plan" | "forecast" | "triage" | "available";

/** An example of the gallery or the manual. */
export interface Example {
  title: string;
  description: string;
  input: SparseInput;
  view: View;
}

type AnswerTo<Method extends keyof planner.Methods> = planner.Methods[Method][1];

/** An example with the planner's answers, as the build found them. */
export interface Solved {
  example: Example;
  link: string;
  answers: { [Method in "load" | "plan" | "assist" | "explore"]: AnswerTo<Method> } & {
    forecast?: AnswerTo<"forecast">;
    triage?: AnswerTo<"triage">;
    available?: AnswerTo<"available">;
  };
}
