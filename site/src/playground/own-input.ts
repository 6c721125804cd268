// Where a visitor's own input may be. Every page loads this before it is drawn, so it imports nothing.

// The format's version is part of the key, so no release overwrites a draft that it cannot read.
export const draftKey = "spanplan.draft.v1";

export function storedDraft(): string | null {
  try {
    return localStorage.getItem(draftKey);
  } catch {
    return null;
  }
}

export function hasLink(): boolean {
  return location.hash.length > 1;
}

export function bringsOwnInput(): boolean {
  return hasLink() || storedDraft() !== null;
}
