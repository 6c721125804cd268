import { useLayoutEffect, useRef } from "preact/hooks";
import { messageOf } from "../errors";
import { type Entry, presentEntry } from "./entries";
import { backTo, forwardTo } from "./history";
import { openEntry } from "./opening";
import { opened, started, type State, withRow } from "./state";
import type { Store } from "./use-workbench";

/** The state for an entry that Back or Forward has come to. */
function stateAt(now: State, { depth, key, row }: Entry, backward: boolean): State {
  const state = backward ? backTo(now, depth) : forwardTo(now, depth);
  return state.work.key === key && state.row !== row ? withRow(state, row) : state;
}

function remembers(state: State, key: string | undefined): boolean {
  return [state, ...state.past, ...state.future].some(({ work }) => work.key === key);
}

/**
 * Gives each change, and each job opened from a triage, an entry in the browser's history, so that Back takes it back.
 * It also opens a link that is put in the address bar.
 */
export function useBack([state, update]: Store, setProblem: (problem?: string) => void): void {
  const latest = useRef(state);
  latest.current = state;
  const shown = useRef<Entry | undefined>(undefined);
  const { depth, row, work } = state;

  useLayoutEffect(() => {
    const last = shown.current ?? { number: 0, ...presentEntry(), depth, row };
    const entry = { number: last.number, added: last.added, key: work.key, depth, row };
    if (depth > last.depth || row !== last.row)
      history.pushState({ ...entry, number: last.number + 1, added: true }, "");
    else history.replaceState(entry, "");
    shown.current = presentEntry();
  }, [depth, row, work]);

  async function followLink(number: number): Promise<void> {
    const start = await openEntry();
    if (!start) return;
    // The browser has made the entry for this change already.
    shown.current = { number, depth: latest.current.depth + 1 };
    update((now) => opened(now, start, "Opened the link. Your other work is under Recent."));
  }

  async function arrive(): Promise<void> {
    const now = latest.current;
    const left = shown.current ?? { number: 0, depth: 0 };
    const entry = presentEntry();
    if (!entry) {
      shown.current = { number: left.number + 1, depth: now.depth, row: now.row };
      history.replaceState(shown.current, "");
      return followLink(shown.current.number);
    }
    shown.current = entry;
    const backward = entry.number < left.number;
    const next = stateAt(now, entry, backward);
    if (next !== now) return update(() => next);
    if (!remembers(now, entry.key)) {
      // The entry is from before a reload.
      const start = await openEntry();
      if (start) update(() => started(start));
      return;
    }
    // Its change was taken back already, so Back has yet to do something.
    if (backward && left.added) history.back();
  }

  // At once, and not after the first paint: a link may arrive in between.
  useLayoutEffect(() => {
    addEventListener("popstate", () => {
      setProblem(undefined);
      arrive().catch((error: unknown) => setProblem(`${messageOf(error)} Nothing of yours was changed.`));
    });
  }, []);
}
