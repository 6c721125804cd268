// Runs the planner off the main thread. The build puts Go's wasm_exec.js before this.

import { messageOf } from "../errors";
import type { Bulk, Call, Reply } from "./protocol";

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

declare class FileReaderSync {
  readAsArrayBuffer(file: Blob): ArrayBuffer;
}

const scope = self as unknown as {
  postMessage(reply: Reply): void;
  onmessage: (event: MessageEvent<Call>) => void;
  spanplanCall(method: string, args: string, bulk: string | Uint8Array): { json?: string; error?: string } | undefined;
  spanplanProgress(started: number, jobs: number): void;
};

let ready: Promise<void> | undefined;
let lastProgress = 0;

async function start(address: string): Promise<void> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const go = new Go();
  // Streaming is faster, but needs a type that not every static host sends.
  const { instance } =
    response.headers.get("Content-Type") === "application/wasm"
      ? await WebAssembly.instantiateStreaming(response, go.importObject)
      : await WebAssembly.instantiate(await response.arrayBuffer(), go.importObject);
  void go.run(instance);
}

/** A file is read without waiting, which keeps the calls in order. */
function contentsOf(bulk: Bulk): string | Uint8Array {
  return typeof bulk === "string" ? bulk : new Uint8Array(new FileReaderSync().readAsArrayBuffer(bulk));
}

function answer(method: string, args: unknown, bulk: Bulk, asFile = false): Reply {
  try {
    const outcome = scope.spanplanCall(method, JSON.stringify(args), contentsOf(bulk));
    if (outcome?.json !== undefined) {
      const value: unknown = JSON.parse(outcome.json);
      return { kind: "answer", value: asFile ? new Blob([value as string]) : value };
    }
    return outcome?.error ? { kind: "failure", message: outcome.error } : { kind: "crash", message: "it stopped" };
  } catch (error) {
    return { kind: "crash", message: String(error) };
  }
}

scope.spanplanProgress = (started, jobs) => {
  if (performance.now() - lastProgress < 100) return;
  lastProgress = performance.now();
  scope.postMessage({ kind: "progress", started, jobs });
};

scope.onmessage = ({ data }) => {
  if ("wasm" in data) {
    ready = start(data.wasm);
    return;
  }
  void ready?.then(
    () => scope.postMessage(answer(data.method, data.args, data.bulk, data.asFile)),
    (error: unknown) => scope.postMessage({ kind: "unavailable", message: messageOf(error) }),
  );
};
