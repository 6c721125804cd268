// What the page opens on.

import { messageOf } from "../errors";
import { toInput } from "../input";
import type { Solved } from "../types";
import { type Draft, migrateDrafts, readDraft, Work } from "./drafts";
import { presentEntry } from "./entries";
import { fromFragment } from "./link";
import { hasLink, siteHasCluster, stamps, tabStamp } from "./own-input";
import { blankWork, partsOf, type Start } from "./state";

export interface Opened extends Start {
  problem?: string;
  /** Set when the address is a link that could not be read. It stays there until the input changes. */
  badLink?: boolean;
}

export const behindText = "Your last changes to this work were not saved, so it is shown as it was before them.";

export function openDraft({ stamp, contents, behind }: Draft): Opened {
  return { ...contents, work: new Work(stamp, contents), problem: behind ? behindText : undefined };
}

export function openExample({ example, answers }: Solved): Opened {
  const input = toInput(example.input);
  const { load: loaded, plan: planned, assist: assistance, explore: exploration } = answers;
  const answer = { input, loaded, planned, assistance, exploration, fromBuild: true };
  return { ...blankWork(), input, example: partsOf(input), answer };
}

/** Where the browser stores nothing there is no draft, and the first save says so. */
function draftOf(key: string | undefined): Promise<Draft | undefined> {
  return readDraft(key ?? "").catch(() => undefined);
}

/**
 * The work of the browser's present entry. Its link is reduced, so its draft comes first, unless another tab has
 * changed that since. It fails for a link that cannot be read.
 */
export async function openEntry(): Promise<Opened | undefined> {
  const entry = presentEntry();
  const link = hasLink() ? await fromFragment(location.hash) : undefined;
  const draft = await draftOf(entry?.key);
  const tab = tabStamp();
  const changedElsewhere = tab?.key === draft?.stamp.key && tab?.saved !== draft?.stamp.saved;
  if (draft && !(link && changedElsewhere)) {
    return { ...openDraft(draft), cluster: link?.cluster ?? draft.contents.cluster, row: entry?.row };
  }
  return link && { ...link, linked: link.cluster === undefined, work: new Work({ opened: true }) };
}

/** This tab's draft, else the user's own latest, else the latest that they edited. */
async function lastDraft(): Promise<Draft | undefined> {
  const edited = stamps().filter((stamp) => stamp.edited);
  for (const stamp of [tabStamp(), ...edited.filter(({ opened }) => !opened), ...edited]) {
    const draft = await draftOf(stamp?.key);
    if (draft) return draft;
  }
  return undefined;
}

/** The work of the address, else a saved draft, else the first example. A site with a cluster has no example. */
export async function open(example: Solved): Promise<Opened> {
  // A draft that is not moved stays where it is, for the next visit.
  await migrateDrafts().catch(() => undefined);
  let problem: string | undefined;
  try {
    const ofEntry = await openEntry();
    if (ofEntry) return ofEntry;
  } catch (error) {
    problem = messageOf(error);
  }
  const draft = await lastDraft();
  const usual = siteHasCluster() ? blankWork() : openExample(example);
  const fallback = draft ? openDraft(draft) : usual;
  if (!problem) return fallback;
  const instead = draft ? "your last input" : "its usual start";
  return {
    ...fallback,
    badLink: true,
    problem: `${problem} The page shows ${instead} instead. Nothing of yours was changed.`,
  };
}
