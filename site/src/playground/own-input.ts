// Where a visitor's own input may be. Every page loads this before it is drawn, so it imports nothing.

// The format's version is part of the key, so no release overwrites a draft that it cannot read.
// The first draft has this key, and each further one adds a full stop and a name.
export const draftKey = "spanplan.draft.v1";

export function draftKeys(): string[] {
  try {
    return Object.keys(localStorage).filter((key) => `${key}.`.startsWith(`${draftKey}.`));
  } catch {
    return [];
  }
}

export function hasLink(): boolean {
  return location.hash.length > 1;
}

export function bringsOwnInput(): boolean {
  return hasLink() || draftKeys().length > 0;
}

/** The server, or the build, marks the page of a site that has a cluster file. */
export function siteHasCluster(): boolean {
  return typeof document !== "undefined" && "cluster" in document.documentElement.dataset;
}
