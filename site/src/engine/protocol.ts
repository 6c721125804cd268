import type { Methods } from "../types";

/** A large text, or a file. It goes to the planner as it is, beside the JSON. A Blob gets there without a copy. */
export type Bulk = string | Blob;

/** With asFile, the method's text comes back as a Blob, so that the page does not have to copy and encode it. */
export type Call = { wasm: string } | { method: keyof Methods; args: unknown; bulk: Bulk; asFile?: boolean };

/** Calls are answered in order. A failure leaves the planner running; a crash does not. */
export type Reply =
  | { kind: "answer"; value: unknown }
  | { kind: "progress"; started: number; jobs: number }
  | { kind: "failure" | "crash" | "unavailable"; message: string };
