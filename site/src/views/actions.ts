import { createContext } from "preact";
import { useEffect } from "preact/hooks";
import type { Diagnostic, HostSearch, Position } from "../types";

/** What a reader can do with an answer. A page drawn at build time has none of it. */
export interface Actions {
  /** Rewrites a typed job. For a listed one it makes a trial. */
  setJob: (job: string, done: string) => void;
  /** Set while the answer is that of an earlier input. Its job would then undo the later changes, so setJob does nothing. */
  outdated: boolean;
  /** field names the control that set it, which keeps the focus. */
  setSetting: (name: string, value: string, field?: string) => void;
  /** Adds a line to the changes. */
  change: (line: string) => void;
  mend: (diagnostic: Diagnostic) => void;
  point: (at: Position) => void;
  showCount: (tasks: number) => void;
  /** The count that was picked there, or 0. findHost answers for it. */
  shownCount: number;
  findHost: (name: string) => Promise<HostSearch>;
}

export const ActionsContext = createContext<Actions | undefined>(undefined);

/** The host under the pointer or the focus, which plans, picture and trace all mark. */
export interface Spotlight {
  host?: string;
  set: (host: string | undefined) => void;
}

export const SpotlightContext = createContext<Spotlight>({ set: () => undefined });

type Handlers = Record<"onMouseEnter" | "onMouseLeave" | "onFocus" | "onBlur", () => void>;

export function spotlighting({ set }: Spotlight, host: string | undefined): Handlers {
  const on = (): void => set(host);
  const off = (): void => set(undefined);
  return { onMouseEnter: on, onMouseLeave: off, onFocus: on, onBlur: off };
}

/** The second click of a double click would repeat an action, or hit the button that has taken its place. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail > 1 && event.target instanceof Element && event.target.closest("button:not([data-repeats])"))
    event.stopPropagation();
}

export function useSingleClicks(): void {
  useEffect(() => document.addEventListener("click", ignoreSecondClick, { capture: true }), []);
}
