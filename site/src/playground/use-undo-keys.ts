import { useLayoutEffect } from "preact/hooks";
import { redone, undone } from "./history";
import type { State } from "./state";
import type { Update } from "./use-workbench";

/** These fields hold no part of the input, so the browser undoes what is typed in them. */
const apartFromInput = "dialog, form, input[type=search]";

function moveOf(event: Event): ((now: State) => State) | undefined {
  if (event.target instanceof Element && event.target.closest(apartFromInput)) return undefined;
  if (event instanceof InputEvent) return { historyUndo: undone, historyRedo: redone }[event.inputType];
  if (!(event instanceof KeyboardEvent) || !(event.ctrlKey || event.metaKey) || event.altKey) return undefined;
  // On a keyboard without Latin letters, the key's place counts.
  const key = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : { KeyZ: "z", KeyY: "y" }[event.code];
  if (key === "z") return event.shiftKey ? redone : undone;
  return key === "y" && event.ctrlKey ? redone : undefined;
}

/** Has Ctrl+Z, its opposites and the browser's own menu go through the page's history, within an element or anywhere. */
export function useUndoKeys(update: Update, within?: HTMLElement): void {
  useLayoutEffect(() => {
    function move(event: Event): void {
      const moved = moveOf(event);
      if (!moved) return;
      event.preventDefault();
      update(moved);
    }
    for (const type of ["keydown", "beforeinput"]) (within ?? document).addEventListener(type, move);
  }, []);
}
