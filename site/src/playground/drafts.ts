// Work that is saved in the browser. Each piece has a key of its own, so that opening one never overwrites another.

import { toInput, toView } from "../input";
import type { Input, View } from "../types";
import { draftKey, draftKeys } from "./own-input";

export interface Draft {
  key: string;
  input: Input;
  view: View;
  /** When it was last saved, in milliseconds, or 0 if that is not known. */
  saved: number;
  /** Set when it began as a link, an example or a scenario file. */
  opened: boolean;
  /** Set when later changes did not fit in the storage. */
  behind: boolean;
}

/** Of the user's own drafts, and apart from those of opened ones, so many are kept. */
const mostKept = 6;

export function readDraft(key: string): Draft | undefined {
  try {
    const { input, view, saved, opened, behind } = JSON.parse(localStorage.getItem(key) ?? "") as Partial<Draft>;
    return { key, input: toInput(input), view: toView(view), saved: saved ?? 0, opened: !!opened, behind: !!behind };
  } catch {
    return undefined;
  }
}

/** The newest first. */
export function recentDrafts(): Draft[] {
  return draftKeys()
    .flatMap((key) => readDraft(key) ?? [])
    .sort((a, b) => b.saved - a.saved);
}

export function forget({ key }: Draft): void {
  localStorage.removeItem(key);
}

function write({ key, ...contents }: Draft): boolean {
  try {
    localStorage.setItem(key, JSON.stringify(contents));
    return true;
  } catch {
    return false;
  }
}

/** Which draft a tab is working on, and as of when. It is kept with the page's address, and so lasts through a reload. */
export type Bookmark = Pick<Draft, "opened"> & Partial<Pick<Draft, "key" | "saved">>;

/** One piece of work. It gets a draft when it is first saved. */
export class Work {
  constructor(public bookmark: Bookmark) {}

  static of({ key, saved, opened }: Draft): Work {
    return new Work({ key, saved, opened });
  }

  /** Saves the work, or else marks its draft as behind and gives false. */
  save(input: Input, view: View): boolean {
    const { opened } = this.bookmark;
    const last = this.lastSaved();
    const draft = { key: last?.key ?? newKey(opened), input, view, saved: Date.now(), opened, behind: false };
    this.bookmark = { key: draft.key, saved: draft.saved, opened };
    const fits = write(draft);
    if (!fits) write({ ...draft, input: last?.input ?? toInput({ job: input.job.slice(0, 2000) }), behind: true });
    if (!last) forgetOldest(opened);
    return fits;
  }

  /** The draft, unless another tab has changed it since. That one is then left to the other tab. */
  private lastSaved(): Draft | undefined {
    const draft = readDraft(this.bookmark.key ?? "");
    return draft?.saved === this.bookmark.saved ? draft : undefined;
  }
}

function forgetOldest(opened: boolean): void {
  // Drafts may be large, so they are read only when there may be too many.
  if (draftKeys().length <= mostKept) return;
  const alike = recentDrafts().filter((draft) => draft.opened === opened);
  alike.slice(mostKept).forEach(forget);
}

function newKey(opened: boolean): string {
  if (!opened && !draftKeys().includes(draftKey)) return draftKey;
  return `${draftKey}.${Math.random().toString(36).slice(2)}`;
}
