// Where a visitor's own input may be. Every page loads this before it is drawn, so it imports nothing.

// A format's version is part of its keys, so no release overwrites a draft that it cannot read.
export const oldDraftPrefix = "spanplan.draft.v1";
export const stampPrefix = "spanplan.draft.v2.";
export const tabKey = "spanplan.tab.v2";

/** What local storage says of a draft. It can be read and written at once, which the draft itself cannot. */
export interface Stamp {
  key: string;
  /** When it was last saved, in milliseconds, or 0 if that is not known. */
  saved: number;
  /** Set when it began as a link, an example or a scenario file. */
  opened: boolean;
  /** Set once the user has changed it. */
  edited: boolean;
}

// A browser that is told to store nothing throws at any use of its storage.
function orNothing<Found>(read: () => Found): Found | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function storedKeys(prefix: string): string[] {
  return orNothing(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix))) ?? [];
}

export function stampOf(key: string): Stamp | undefined {
  return orNothing(() => JSON.parse(localStorage.getItem(stampPrefix + key) ?? "") as Stamp);
}

/** The newest first. */
export function stamps(): Stamp[] {
  return storedKeys(stampPrefix)
    .flatMap((key) => stampOf(key.slice(stampPrefix.length)) ?? [])
    .sort((a, b) => b.saved - a.saved);
}

/** The draft that this tab showed last, as of then. */
export function tabStamp(): Stamp | undefined {
  return orNothing(() => JSON.parse(sessionStorage.getItem(tabKey) ?? "") as Stamp);
}

export function hasLink(): boolean {
  return location.hash.length > 1;
}

export function bringsOwnInput(): boolean {
  const hasDraft = stamps().some(({ edited }) => edited) || storedKeys(oldDraftPrefix).length > 0;
  return hasLink() || hasDraft || tabStamp() !== undefined;
}

/** The server, or the build, marks the page of a site that has a cluster file. */
export function siteHasCluster(): boolean {
  return typeof document !== "undefined" && "cluster" in document.documentElement.dataset;
}
