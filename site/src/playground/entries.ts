// The page's entries in the browser's history.

/** What the page keeps with an entry. It holds no part of the input. */
export interface Entry {
  /** Later entries have higher ones. */
  number: number;
  /** The key of the work's draft. */
  key?: string;
  /** Those of the state. */
  depth: number;
  row?: string;
  /** Set for one that the page added. */
  added?: boolean;
}

/** Gives nothing for an address that was just entered. */
export function presentEntry(): Entry | undefined {
  const entry = history.state as Partial<Entry> | null;
  return entry ? { number: 0, depth: 0, ...entry } : undefined;
}
