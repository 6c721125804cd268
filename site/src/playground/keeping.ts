// Where the input lasts: the browser's saved drafts, and the page's address.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Engine } from "../engine/client";
import type { Answer } from "../engine/use-answer";
import { messageOf } from "../errors";
import { toInput } from "../input";
import type { Input, Solved, View } from "../types";
import { type Bookmark, type Draft, readDraft, recentDrafts, Work } from "./drafts";
import { fromFragment, toFragment } from "./link";
import { hasLink, siteHasCluster } from "./own-input";
import type { Start } from "./state";

export interface Opened extends Start {
  problem?: string;
  /** Set when the address is a link that could not be read. It stays there until the input changes. */
  badLink?: boolean;
}

export const behindText =
  "Your last changes to this work were too large for the browser’s storage, so it is shown as it was before them.";

export function openDraft(draft: Draft): Opened {
  return { input: draft.input, view: draft.view, work: Work.of(draft), problem: draft.behind ? behindText : undefined };
}

export function openExample({ example, answers }: Solved): Opened {
  const input = toInput(example.input);
  const { load: loaded, plan: planned, assist: assistance, explore: exploration } = answers;
  const answer = { input, loaded, planned, assistance, exploration, fromBuild: true };
  return { input, view: "plan", work: new Work({ opened: false }), answer };
}

/** A site with a cluster opens on that, with what is available there. */
function openFresh(example: Solved): Opened {
  if (!siteHasCluster()) return openExample(example);
  return { input: toInput({ job: "" }), view: "available", work: new Work({ opened: false }) };
}

/** What a tab keeps beside its address. The address is reduced, so a reload needs all that was typed from here. */
type Remembered = Bookmark & { typed?: Input };

/** The link in the address. After a reload it is this tab's own work; any other is kept apart from that. */
export async function openLink(): Promise<Start> {
  const { typed, ...bookmark } = (history.state ?? { opened: true }) as Remembered;
  const link = await fromFragment(location.hash);
  const work = new Work(bookmark);
  return typed ? { ...link, input: toInput(typed), work } : { ...link, linked: link.cluster === undefined, work };
}

/** This tab's draft, else the user's own latest, else the latest of any. */
function lastDraft(): Draft | undefined {
  const ofThisTab = readDraft((history.state as Bookmark | null)?.key ?? "");
  if (ofThisTab) return ofThisTab;
  const recent = recentDrafts();
  return recent.find((draft) => !draft.opened) ?? recent[0];
}

/** What the page opens on: its link, else a saved draft, else the first example. */
export async function open(example: Solved): Promise<Opened> {
  let problem: string | undefined;
  try {
    if (hasLink()) return await openLink();
  } catch (error) {
    problem = messageOf(error);
  }
  const draft = lastDraft();
  const fallback = draft ? openDraft(draft) : openFresh(example);
  if (!problem) return fallback;
  const instead = draft ? "your last input" : "its usual start";
  return {
    ...fallback,
    badLink: true,
    problem: `${problem} The page shows ${instead} instead. Nothing of yours was changed.`,
  };
}

/** The clusters that an input without hosts could be about. */
interface ClusterNames {
  /** The one that the page has. */
  clusterName?: string;
  /** The one that the input's link was made on. */
  linkCluster?: string;
}

/** The cluster that an input is about, and lacks. Its link holds only what is the user's own. */
export function clusterOf(
  hosts: string,
  onCluster: boolean,
  { clusterName, linkCluster }: ClusterNames,
): string | undefined {
  if (onCluster) return clusterName;
  return /\S/.test(hosts) ? undefined : linkCluster;
}

/** Tells of a link that was made on a cluster which this site does not have. */
export function elsewhereText(hosts: string, { clusterName, linkCluster }: ClusterNames): string | undefined {
  if (linkCluster === undefined || linkCluster === clusterName || /\S/.test(hosts)) return undefined;
  const made = `This link was made on ${linkCluster ? `the cluster ${linkCluster}` : "a site’s own cluster"}, and does not hold its hosts.`;
  if (clusterName !== undefined) return `${made} The answer here is for another cluster.`;
  return `${made} Open it on that site, or open its file or paste hosts here.`;
}

/** The input cut down to what planning needs. Nothing else of it goes into an address or to another person. */
export async function reduced(engine: Engine, input: Input, clusterFile?: Blob, withCluster = false): Promise<Input> {
  const [, kept] = await Promise.all([
    engine.load(input, clusterFile),
    engine.call("reduce", { job: input.job, with_cluster: withCluster }),
  ]);
  return toInput(kept);
}

/** What a link or a scenario file is made from. */
export interface LinkSource {
  engine: Engine;
  input: Input;
  view: View;
  clusterFile?: Blob;
  /** The cluster that the link names in place of holding its hosts. */
  cluster?: string;
}

/** An input with more characters is not worth trying as a link. */
const largestForLink = 4 << 20;

async function addressOf({ engine, input, view, clusterFile, cluster }: LinkSource): Promise<string | undefined> {
  const { job, hosts, workload } = input;
  if (job.length + hosts.length + workload.length > largestForLink) return undefined;
  const kept = await reduced(engine, input, clusterFile);
  return toFragment(kept, view, cluster);
}

/** The work that is being kept, and how far it has come. */
interface Kept {
  work: Work;
  /** False until the user changes this work. */
  touched: boolean;
  answer?: Answer;
}

/** Saves each change soon, and at once when the work is left. It gives false while the last one did not fit. */
function useDraft(input: Input, view: View, work: Work, touched: boolean): boolean {
  const [failed, setFailed] = useState<Work>();
  const current = useRef(work);
  current.current = work;
  useEffect(() => {
    if (!touched) return;
    let unsaved = true;
    function save(): void {
      if (!unsaved) return;
      unsaved = false;
      setFailed(work.save(input, view) ? undefined : work);
      if (current.current === work) history.replaceState({ ...(history.state as Remembered), ...work.bookmark }, "");
    }
    const pause = setTimeout(save, 300);
    addEventListener("pagehide", save);
    return () => {
      clearTimeout(pause);
      removeEventListener("pagehide", save);
      if (current.current !== work) save();
    };
  }, [input, view, work]);
  return failed !== work;
}

/** Keeps the link in the address. It gives false while the input is too large for one. */
function useAddress(source: LinkSource, { work, touched, answer }: Kept, leaveAlone: boolean): boolean {
  const { input, view } = source;
  const [fits, setFits] = useState(true);
  // The address waits for the planner itself: with a link in it, a reload would not open on the build's answer.
  const answered = answer?.input === input && !answer.fromBuild;
  useEffect(() => {
    if (leaveAlone || (!touched && !answered)) return;
    let wanted = true;
    function show(fragment = ""): void {
      const remembered: Remembered = { ...work.bookmark, typed: fragment ? input : undefined };
      history.replaceState(remembered, "", location.pathname + location.search + fragment);
    }
    // Until the new link is ready the old one is wrong, and a reload would bring it back over the draft.
    if (touched && location.hash) show();
    if (!answered) return;
    const pause = setTimeout(() => {
      addressOf(source).then(
        (fragment) => {
          if (!wanted) return;
          show(fragment);
          setFits(fragment !== undefined);
        },
        // The page already says why the planner gave no answer.
        () => undefined,
      );
    }, 200);
    return () => {
      wanted = false;
      clearTimeout(pause);
    };
  }, [input, view, answered]);
  return fits;
}

/** Keeps the draft and the address up to date, and says what could not be kept. */
export function useKeeping(source: LinkSource, kept: Kept, opened: Opened): string | undefined {
  const saved = useDraft(source.input, source.view, kept.work, kept.touched);
  const linked = useAddress(source, kept, opened.badLink === true && source.input === opened.input);
  if (saved && linked) return undefined;
  const tooSmall = [!linked && "a link", !saved && "the browser’s storage"].filter(Boolean).join(", and for ");
  return `This input is too large for ${tooSmall}. Use Share to save it as a scenario file.`;
}
