import type { Assistance, Controls, Exploration, Forecast, Input, Loaded, Result } from "../types";

/** The methods of the WebAssembly planner: what each takes, and what it gives. */
export interface Methods {
  load: [{ input: Partial<Input> }, Loaded];
  plan: [{ job: string }, Result];
  explore: [{ job: string; tasks: number }, Exploration];
  assist: [{ job: string; line?: number; column?: number }, Assistance];
  adjust: [{ job: string; controls: Controls }, string];
  ticket: [{ job: string }, string];
  forecast: [{ job: string }, Forecast];
  anonymize: [{ input: Input }, Partial<Input>];
  export: [{ input: Input }, string];
  import: [{ text: string }, Partial<Input>];
  overrides: [{ input: Partial<Input> }, Record<string, string>];
}

export type Call = { wasm: string } | { method: keyof Methods; args: unknown; bulk: string };

/** Calls are answered in order. A failure leaves the planner running; a crash does not. */
export type Reply =
  | { kind: "answer"; value: unknown }
  | { kind: "progress"; started: number; jobs: number }
  | { kind: "failure" | "crash" | "unavailable"; message: string };
