// Where the input lasts: the browser's saved draft, and the page's address.

import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../errors";
import type { Engine } from "../engine/client";
import { toInput } from "../input";
import type { Input, View } from "../types";
import { fromFragment, toFragment } from "./link";
import type { Workbench } from "./use-workbench";

// The format's version is part of the key, so no release overwrites a draft that it cannot read.
const draftKey = "spanplan.draft.v1";

export interface Opened {
  input: Input;
  view: View;
  /** Set when the input came from a link, and so has every setting spelled out. */
  linked?: boolean;
  problem?: string;
}

function savedDraft(): Opened | undefined {
  try {
    const saved = JSON.parse(localStorage.getItem(draftKey) ?? "") as { input: unknown; view: unknown };
    return { input: toInput(saved.input), view: saved.view === "forecast" ? "forecast" : "plan" };
  } catch {
    return undefined;
  }
}

/** What the page opens on: its link, else the saved draft, else the first example. */
export async function open(example: Input): Promise<Opened> {
  const fallback = savedDraft() ?? { input: example, view: "plan" };
  if (location.hash.length <= 1) return fallback;
  try {
    return { ...(await fromFragment(location.hash)), linked: true };
  } catch (error) {
    return { ...fallback, problem: `${messageOf(error)} Nothing of yours was changed.` };
  }
}

/** The input with only those settings that differ from its dialect's and its policy's. */
export async function withOverridesOnly(engine: Engine, input: Input): Promise<Input> {
  return {
    ...input,
    settings: await engine.call("overrides", { input: { policy: input.policy, settings: input.settings } }),
  };
}

/** The input with every setting spelled out, so that a change of defaults cannot change what was shared. */
export function resolved({ input, answer }: Workbench): Input {
  return { ...input, settings: { ...answer?.result.request.settings, ...input.settings } };
}

/** Keeps the draft and the address up to date, and says what could not be kept. */
export function useKeeping(bench: Workbench, leaveAddress: boolean): string | undefined {
  const { input, view, touched, answer } = bench;
  const [lacks, setLacks] = useState({ link: false, draft: false });
  const answered = answer?.input === input;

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
  return `This input is too large for a link${lacks.draft ? ", and for the browser’s storage" : ""}. Use Share to save it as a scenario file.`;
}
