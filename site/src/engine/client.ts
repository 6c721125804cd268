import { asset } from "../assets";
import type { Input, Loaded, Methods, OpenedCluster } from "../types";
import type { Bulk, Call, Reply } from "./protocol";

/** The planner is gone: its file did not load, it crashed, or it was stopped on purpose. */
export class EngineDown extends Error {
  constructor(
    readonly kind: "unavailable" | "crash" | "stopped",
    message: string,
  ) {
    super(message);
  }
}

interface Waiting {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** All of an input that is read at a load: all but the job, and which job is meant. */
export function snapshotOf({ hosts, policy, workload, user, changes, now, settings }: Input): string[] {
  return [hosts, policy, workload, user, changes, now, JSON.stringify(settings)];
}

function sameSnapshot(a: Input, b: Input): boolean {
  const other = snapshotOf(b);
  return snapshotOf(a).every((text, i) => text === other[i]);
}

/** The planner in its Web Worker, which starts at the first call, and again after a crash. */
export class Engine {
  onProgress?: (started: number, jobs: number) => void;
  private worker?: Worker;
  private waiting: Waiting[] = [];
  private snapshot?: { of: Input; loaded: Promise<Loaded> };
  /** The cluster file that the worker plans on. */
  private cluster?: { file?: Blob; ready: Promise<unknown> };
  /** A cluster file that the worker has read, and does not plan on yet. */
  private offered?: Blob;
  /** How long the worker took to read its cluster file, in milliseconds. */
  private readingTime = 0;
  private lastCall: Promise<unknown> = Promise.resolve();

  get busy(): boolean {
    return this.waiting.length > 0;
  }

  call<M extends keyof Methods>(method: M, args: Methods[M][0], bulk: Bulk = ""): Promise<Methods[M][1]> {
    return this.send({ method, args, bulk });
  }

  /** A call about an input. It is sent together with the load, so that no other load comes between them. */
  async ask<M extends keyof Methods>(
    input: Input,
    cluster: Blob | undefined,
    method: M,
    args: Methods[M][0],
  ): Promise<Methods[M][1]> {
    const [, answer] = await Promise.all([this.load(input, cluster), this.call(method, args)]);
    return answer;
  }

  /** A triage as a file, which may have a hundred megabytes. */
  triageFile(args: Methods["triageFile"][0]): Promise<Blob> {
    return this.send({ method: "triageFile", args, bulk: "", asFile: true });
  }

  /** Reads a cluster file, and fails if it is unfit. A later load takes it up without reading it again. */
  async offer(file: Blob): Promise<OpenedCluster> {
    const start = performance.now();
    this.offered = file;
    const opened = await this.call("cluster", {}, file);
    this.readingTime = performance.now() - start;
    return opened;
  }

  /** Makes a cluster file, or none, the one that inputs are added to. */
  use(file?: Blob): Promise<unknown> {
    if (file === this.cluster?.file) return this.cluster?.ready ?? Promise.resolve();
    const read = file && file !== this.offered ? this.offer(file) : undefined;
    const ready = Promise.all([read, this.call("useCluster", { offered: file !== undefined })]);
    if (file) this.offered = undefined;
    this.cluster = { file, ready };
    this.snapshot = undefined;
    return ready;
  }

  /** Makes the input's hosts, policy and workload the ones that calls are about. They are read only if they changed. */
  load(input: Input, cluster?: Blob): Promise<Loaded> {
    const ready = this.use(cluster);
    if (!this.snapshot || !sameSnapshot(this.snapshot.of, input)) {
      this.snapshot = {
        of: input,
        loaded: this.call("load", { input: { ...input, job: "", hosts: "" } }, input.hosts),
      };
    } else if (this.snapshot.of.job_id !== input.job_id) {
      const chosen = this.call("choose", { id: input.job_id });
      this.snapshot = { of: input, loaded: Promise.all([this.snapshot.loaded, chosen]).then(([loaded]) => loaded) };
    }
    return Promise.all([ready, this.snapshot.loaded]).then(([, loaded]) => loaded);
  }

  /**
   * Frees the worker of calls that nobody waits for. A new worker would have to read the cluster file again,
   * so this one is given as long as that takes before it is ended.
   */
  async abandon(): Promise<void> {
    if (!this.busy) return;
    if (!this.cluster?.file) return this.stop();
    const { lastCall } = this;
    try {
      await this.cluster.ready;
      const late = new Promise<boolean>((resolve) => setTimeout(resolve, this.readingTime, true));
      if (await Promise.race([lastCall.then(() => false), late])) this.stop();
    } catch {
      // A call that has failed holds nothing up.
    }
  }

  stop(why = new EngineDown("stopped", "it was stopped")): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.cluster = undefined;
    this.offered = undefined;
    this.snapshot = undefined;
    for (const call of this.waiting.splice(0)) call.reject(why);
  }

  private send<Answer>(call: Call): Promise<Answer> {
    this.worker ??= this.start();
    this.worker.postMessage(call);
    const answer = new Promise<Answer>((resolve, reject) => this.waiting.push({ resolve, reject }));
    this.lastCall = answer;
    return answer;
  }

  private start(): Worker {
    const worker = new Worker(asset("worker"));
    worker.postMessage({ wasm: asset("wasm").href } satisfies Call);
    worker.onerror = ({ message }) => {
      const why = message ? new EngineDown("crash", message) : new EngineDown("unavailable", "its script did not load");
      this.stop(why);
    };
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker !== this.worker) return;
      if (data.kind === "answer") this.waiting.shift()?.resolve(data.value);
      else if (data.kind === "progress") this.onProgress?.(data.started, data.jobs);
      else if (data.kind === "failure") this.waiting.shift()?.reject(new Error(data.message));
      else this.stop(new EngineDown(data.kind, data.message));
    };
    return worker;
  }
}
