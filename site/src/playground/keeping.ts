// Where the input lasts: the browser's saved drafts, and the page's address.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Engine } from "../engine/client";
import { lengthOf, toInput } from "../input";
import type { Input, View } from "../types";
import { presentEntry } from "./entries";
import { toFragment } from "./link";
import type { Opened } from "./opening";
import type { Contents } from "./state";
import type { Workbench } from "./use-workbench";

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
  const kept = await engine.ask(input, clusterFile, "reduce", { job: input.job, with_cluster: withCluster });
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
  if (lengthOf(input) > largestForLink) return undefined;
  const kept = await reduced(engine, input, clusterFile);
  return toFragment(kept, view, cluster);
}

/** Saving a large input takes time, so that waits for a pause in the typing. */
function isSlowToSave(input: Input): boolean {
  return lengthOf(input) > 100_000;
}

/** Saves each change soon, and at once when the work is left. It gives false while the last one was not saved. */
function useDraft({ state, input }: Workbench): boolean {
  const { work, touched, view, trial, example, clusterFile, cluster } = state;
  const linked = input.settings === state.linkSettings || undefined;
  const contents: Contents = { input, view, trial, example, clusterFile, linked, cluster };
  const [saved, setSaved] = useState(true);
  const current = useRef(work);
  current.current = work;

  async function save(): Promise<void> {
    const writing = work.save(contents, touched);
    try {
      if (current.current !== work) return;
      work.claimTab();
      if (presentEntry()?.key !== work.key) history.replaceState({ ...presentEntry(), key: work.key }, "");
    } finally {
      await writing;
    }
  }

  useLayoutEffect(() => {
    let isWritten = false;
    function saveNow(): void {
      save().then(
        () => {
          isWritten = true;
          setSaved(true);
        },
        () => setSaved(false),
      );
    }
    // The browser drops a large write that starts as the page goes, so it asks the user first.
    function saveBeforeLeaving(event: BeforeUnloadEvent): void {
      if (touched && !isWritten && isSlowToSave(input)) event.preventDefault();
      saveNow();
    }
    const pause = setTimeout(saveNow, isSlowToSave(input) ? 300 : 0);
    addEventListener("beforeunload", saveBeforeLeaving);
    document.addEventListener("visibilitychange", saveNow);
    return () => {
      clearTimeout(pause);
      removeEventListener("beforeunload", saveBeforeLeaving);
      document.removeEventListener("visibilitychange", saveNow);
      if (current.current !== work) saveNow();
    };
  }, [work, ...Object.values<unknown>({ ...contents })]);
  return saved;
}

function showInAddress(fragment = ""): void {
  history.replaceState(history.state, "", location.pathname + location.search + fragment);
}

/** Keeps the link in the address. It gives false while the input is too large for one. */
function useAddress(source: LinkSource, { state, tried, inquiry }: Workbench, leaveAlone: boolean): boolean {
  const { input, view } = source;
  const [fits, setFits] = useState(true);
  const { answer } = inquiry;
  const answered = answer?.input === tried && !answer.fromBuild;
  // The address that the page was opened at is right until something changes.
  const isOutdated = state.past.length + state.future.length > 0;
  // Until the new link is ready the old one is wrong. It goes at once, or a quick reload would open it.
  useLayoutEffect(() => {
    if (!leaveAlone && isOutdated && location.hash) showInAddress();
  }, [input, view]);
  useEffect(() => {
    if (leaveAlone || !answered) return;
    let wanted = true;
    const pause = setTimeout(() => {
      // A bookmark of a site's front page must still turn to the plan at the first job.
      addressOf({ ...source, view: view === "available" ? state.view : view }).then(
        (fragment) => {
          if (!wanted) return;
          showInAddress(fragment);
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
export function useKeeping(source: LinkSource, bench: Workbench, opened: Opened): string | undefined {
  const saved = useDraft(bench);
  const linked = useAddress(source, bench, opened.badLink === true && source.input === opened.input);
  if (!saved && bench.state.touched)
    return "The browser’s storage did not take your last change. Use Share to save your own copy.";
  return linked ? undefined : "This input is too large for a link. Use Share to save it as a scenario file.";
}
