// Work that is saved in the browser. Each piece has a key of its own, so that opening one never overwrites another.

import { createStore, delMany, getMany, promisifyRequest } from "idb-keyval";
import { toInput, toView } from "../input";
import { oldDraftPrefix, type Stamp, stampOf, stampPrefix, stamps, storedKeys, tabKey } from "./own-input";
import type { Contents } from "./state";

const store = createStore("spanplan", "drafts.v2");

/** A cluster file is stored apart, so that it is not written again at each edit. */
const fileKey = (key: string): string => `${key}.cluster`;

type Stored = Omit<Contents, "clusterFile"> & { saved: number; behind?: boolean };

export interface Draft {
  stamp: Stamp;
  contents: Contents;
  /** Set when later changes were not saved. */
  behind: boolean;
}

/** So many drafts of each kind are kept: the user's own, those opened and edited, and those only opened. */
const mostKept = 6;

export async function readDraft(key: string): Promise<Draft | undefined> {
  const stamp = stampOf(key);
  if (!stamp) return undefined;
  const [stored, clusterFile] = (await getMany([key, fileKey(key)], store)) as [Stored?, File?];
  if (!stored) return undefined;
  const { saved, behind = false, ...rest } = stored;
  const contents = { ...rest, input: toInput(rest.input), view: toView(rest.view), clusterFile };
  return { stamp, contents, behind: behind || saved < stamp.saved };
}

/** The newest first. It lacks the page's usual start, which is saved too. */
export async function recentDrafts(): Promise<Draft[]> {
  const listed = stamps().filter(({ opened, edited }) => opened || edited);
  const drafts = await Promise.all(listed.map(({ key }) => readDraft(key)));
  return drafts.filter((draft) => draft !== undefined);
}

export async function forget({ key }: Stamp): Promise<void> {
  localStorage.removeItem(stampPrefix + key);
  await delMany([key, fileKey(key)], store);
}

function writeStamp(stamp: Stamp): void {
  localStorage.setItem(stampPrefix + stamp.key, JSON.stringify(stamp));
}

/** Version 1 had each draft in local storage, whole. One that cannot be read gives nothing, and stays there. */
function readOldDraft(oldKey: string): [Stamp, Stored] | undefined {
  try {
    const old = JSON.parse(localStorage.getItem(oldKey) ?? "") as Partial<Stamp & Stored>;
    const { saved = 0, opened = false, behind } = old;
    const stamp = { key: `${oldKey.slice(oldDraftPrefix.length + 1)}${saved}`, saved, opened, edited: true };
    return [stamp, { input: toInput(old.input), view: toView(old.view), saved, behind }];
  } catch {
    return undefined;
  }
}

export async function migrateDrafts(): Promise<void> {
  for (const oldKey of storedKeys(oldDraftPrefix)) {
    const old = readOldDraft(oldKey);
    if (!old) continue;
    const [stamp, stored] = old;
    if (!stampOf(stamp.key)) {
      await write([[stamp.key, stored]]);
      writeStamp(stamp);
    }
    localStorage.removeItem(oldKey);
  }
}

type Entry = [key: string, value: Stored | File | undefined];

/** Commits at once. Left to itself a transaction waits for the page, and is lost if that is reloaded first. */
function write(entries: Entry[]): Promise<void> {
  return store("readwrite", (objects) => {
    for (const [key, value] of entries) objects.put(value, key);
    objects.transaction.commit();
    return promisifyRequest(objects.transaction);
  });
}

function newKey(): string {
  return Math.random().toString(36).slice(2);
}

function isSame(a: Contents, b: Contents): boolean {
  return (Object.keys({ ...a, ...b }) as (keyof Contents)[]).every((name) => a[name] === b[name]);
}

/** One piece of work, and its draft. */
export class Work {
  private stamp: Stamp;
  private writing?: Promise<void>;

  /** written is what the draft holds, if there is one. */
  constructor(
    stamp: Pick<Stamp, "opened"> & Partial<Stamp>,
    private written?: Contents,
  ) {
    this.stamp = { key: newKey(), saved: 0, edited: false, ...stamp };
  }

  get key(): string {
    return this.stamp.key;
  }

  get opened(): boolean {
    return this.stamp.opened;
  }

  /** Makes it the work that this tab comes back to. */
  claimTab(): void {
    sessionStorage.setItem(tabKey, JSON.stringify(this.stamp));
  }

  /** Its key and its stamp are settled at once, and only the writing takes time. */
  async save(contents: Contents, touched: boolean): Promise<void> {
    if (this.written && isSame(this.written, contents)) return this.writing;
    // A draft that another tab has changed since is left to that tab.
    if ((stampOf(this.key)?.saved ?? 0) !== this.stamp.saved) {
      this.stamp.key = newKey();
      this.written = undefined;
    }
    this.stamp = { ...this.stamp, saved: Date.now(), edited: this.stamp.edited || touched };
    writeStamp(this.stamp);

    const { clusterFile, ...rest } = contents;
    const entries: Entry[] = [[this.key, { ...rest, saved: this.stamp.saved }]];
    if (!this.written || clusterFile !== this.written.clusterFile) entries.push([fileKey(this.key), clusterFile]);
    this.written = contents;
    try {
      this.writing = write(entries);
      await this.writing;
    } catch (error) {
      this.written = undefined;
      throw error;
    }
    await forgetOldest(this.stamp);
  }
}

async function forgetOldest({ opened, edited }: Stamp): Promise<void> {
  const alike = stamps().filter((stamp) => stamp.opened === opened && stamp.edited === edited);
  await Promise.all(alike.slice(mostKept).map(forget));
}
