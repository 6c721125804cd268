// Where the input lasts: the browser's saved draft, and the page's address.

import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../errors";
import { toInput } from "../input";
import type { Input, Solved } from "../types";
import { fromFragment, toFragment } from "./link";
import { draftKey, hasLink, storedDraft } from "./own-input";
import type { Start, Workbench } from "./use-workbench";

export interface Opened extends Start {
  problem?: string;
}

function savedDraft(): Opened | undefined {
  try {
    const saved = JSON.parse(storedDraft() ?? "") as { input: unknown; view: unknown };
    return { input: toInput(saved.input), view: saved.view === "forecast" ? "forecast" : "plan" };
  } catch {
    return undefined;
  }
}

export function openExample({ example, answers }: Solved): Opened {
  const input = toInput(example.input);
  const { load: loaded, plan: planned, assist: assistance, explore: exploration } = answers;
  return { input, view: "plan", answer: { input, loaded, planned, assistance, exploration, fromBuild: true } };
}

/** What the page opens on: its link, else the saved draft, else the first example. */
export async function open(example: Solved): Promise<Opened> {
  const draft = savedDraft();
  const fallback = draft ?? openExample(example);
  if (!hasLink()) return fallback;
  try {
    const { input, view } = await fromFragment(location.hash);
    return { input, view, linked: true };
  } catch (error) {
    const instead = draft ? "your last input" : "an example";
    return {
      ...fallback,
      problem: `${messageOf(error)} The page shows ${instead} instead. Nothing of yours was changed.`,
    };
  }
}

/** The input with every setting spelled out, so that a change of defaults cannot change what was shared. */
export function resolved({ input, answer }: Workbench): Input {
  return { ...input, settings: { ...answer?.planned.result.request.settings, ...input.settings } };
}

/** Keeps the draft and the address up to date, and says what could not be kept. */
export function useKeeping(bench: Workbench, leaveAddress: boolean): string | undefined {
  const { input, view, touched, answer } = bench;
  const [lacks, setLacks] = useState({ link: false, draft: false });
  // The address waits for the planner itself: with a link in it, a reload would not open on the build's answer.
  const answered = answer?.input === input && !answer.fromBuild;

  useEffect(() => {
    if (!touched) return;
    function save(): void {
      let draft = false;
      try {
        localStorage.setItem(draftKey, JSON.stringify({ input, view }));
      } catch {
        draft = true;
      }
      setLacks((last) => (last.draft === draft ? last : { ...last, draft }));
    }
    const pause = setTimeout(save, 300);
    addEventListener("pagehide", save);
    return () => {
      clearTimeout(pause);
      removeEventListener("pagehide", save);
    };
  }, [input, view]);

  useEffect(() => {
    if (!touched && (leaveAddress || !answered)) return;
    let wanted = true;
    // Until the new link is ready the old one is wrong, and a reload would bring it back over the draft.
    if (touched && location.hash) history.replaceState(null, "", location.pathname + location.search);
    const pause = setTimeout(() => {
      void toFragment(resolved(bench), view).then((fragment) => {
        if (!wanted) return;
        if (fragment && answered) history.replaceState(null, "", fragment);
        setLacks((last) => (last.link === !fragment ? last : { ...last, link: !fragment }));
      });
    }, 200);
    return () => {
      wanted = false;
      clearTimeout(pause);
    };
  }, [input, view, answered]);

  if (!lacks.link) return undefined;
  const storage = lacks.draft ? ", and for the browser’s storage" : "";
  return `This input is too large for a link${storage}. Use Share to save it as a scenario file.`;
}
