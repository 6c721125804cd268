import { createContext } from "preact";
import type { Diagnostic, Position } from "../types";

/** What a reader can do with an answer. A page drawn at build time has none of it. */
export interface Actions {
  setJob: (job: string, done: string) => void;
  setSetting: (name: string, value: string) => void;
  mend: (diagnostic: Diagnostic) => void;
  point: (at: Position) => void;
  showCount: (tasks: number) => void;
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
