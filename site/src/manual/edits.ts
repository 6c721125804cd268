// An edit to an example lasts as long as its tab, so that it is still there after a visit to the playground.

import type { Example, Input } from "../types";

function keyOf({ title }: Example): string {
  return `spanplan.example.v1 ${location.pathname} ${title}`;
}

export function keptEdit(example: Example): unknown {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(example)) ?? "null");
  } catch {
    return undefined;
  }
}

/** Without an input, the example is as it was written. */
export function keepEdit(example: Example, input: Input | undefined): void {
  try {
    sessionStorage.removeItem(keyOf(example));
    if (input) sessionStorage.setItem(keyOf(example), JSON.stringify(input));
  } catch {
    // Where the browser stores nothing, the edit lasts as long as the page.
  }
}
