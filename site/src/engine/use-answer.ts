import { useEffect, useRef, useState } from "preact/hooks";
import { keepOffline } from "../assets";
import { messageOf } from "../errors";
import type { Assistance, Exploration, Input, Loaded, Planned } from "../types";
import { type Engine, EngineDown } from "./client";

/** What the planner said of one input. The exploration follows a moment later, and is the last one's until then. */
export interface Answer {
  input: Input;
  /** The cluster file that it was planned on. */
  cluster?: Blob;
  loaded: Loaded;
  planned: Planned;
  assistance: Assistance;
  exploration?: Exploration;
  /** Set for the opening example's answer, which the page has before the planner has loaded. */
  fromBuild?: boolean;
}

export interface Trouble {
  kind: EngineDown["kind"];
  message: string;
}

export function troubleOf(error: unknown): Trouble {
  return { kind: error instanceof EngineDown ? error.kind : "crash", message: messageOf(error) };
}

interface Question {
  input: Input;
  tasks: number;
  cluster?: Blob;
}

/** Plans as the input changes, once there is one. One question runs and one waits, which a newer edit replaces. */
export function useAnswer(
  engine: Engine,
  input: Input | undefined,
  tasks: number,
  cluster: Blob | undefined,
): { answer?: Answer; trouble?: Trouble; retry: () => void } {
  const [answer, setAnswer] = useState<Answer>();
  const [trouble, setTrouble] = useState<Trouble>();
  const [attempt, setAttempt] = useState(0);
  const queue = useRef<{ running: boolean; next?: Question }>({ running: false }).current;

  async function ask({ input, tasks, cluster }: Question): Promise<void> {
    const { job } = input;
    const [loaded, planned, assistance] = await Promise.all([
      engine.load(input, cluster),
      engine.call("plan", { job }),
      engine.call("assist", { job }),
    ]);
    setTrouble(undefined);
    setAnswer((last) => ({ input, cluster, loaded, planned, assistance, exploration: last?.exploration }));
    if (queue.next) return;
    const exploration = await engine.ask(input, cluster, "explore", { job, tasks });
    setAnswer({ input, cluster, loaded, planned, assistance, exploration });
  }

  /** After a crash the planner starts afresh, so only a second crash is down to the input. */
  async function askAgainAfterCrash(question: Question): Promise<void> {
    try {
      await ask(question);
    } catch (error) {
      if (troubleOf(error).kind !== "crash") throw error;
      await ask(question);
    }
  }

  async function drain(): Promise<void> {
    queue.running = true;
    while (queue.next) {
      const question = queue.next;
      queue.next = undefined;
      await askAgainAfterCrash(question).catch((error: unknown) => setTrouble(troubleOf(error)));
    }
    queue.running = false;
  }

  useEffect(() => {
    queue.next = input && { input, tasks, cluster };
    if (!queue.running) void drain();
  }, [input, tasks, cluster, attempt]);
  useEffect(() => {
    if (answer) keepOffline(true);
  }, [answer === undefined]);

  return { answer, trouble, retry: () => setAttempt(attempt + 1) };
}
