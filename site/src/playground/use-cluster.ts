import { useEffect, useState } from "preact/hooks";
import { page } from "../assets";
import type { Engine } from "../engine/client";
import { messageOf } from "../errors";
import type { OpenedCluster } from "../types";
import { siteHasCluster } from "./own-input";

/** The last cluster file that was fit to plan on. */
export interface ClusterFile extends OpenedCluster {
  bytes: Uint8Array;
  /** When it was captured, or else last changed, in milliseconds. It is NaN if nothing tells. */
  time: number;
}

export interface SiteCluster {
  file?: ClusterFile;
  /** Why the newest file is not the one in use. */
  problem?: string;
  /** Set until the first file has come, or has failed to. */
  loading: boolean;
  /** When it was last looked for, in milliseconds. */
  checked: number;
  refresh: () => void;
}

function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

async function fetchCluster(engine: Engine, last?: ClusterFile): Promise<ClusterFile> {
  const response = await fetch(page("cluster.txt"), { cache: "no-cache", signal: AbortSignal.timeout(60_000) });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  const modified = response.headers.get("Last-Modified") ?? "";
  const same = last && sameBytes(bytes, last.bytes) ? last : undefined;
  const opened = same ?? (await engine.call("cluster", {}, bytes));
  return { ...opened, bytes: same?.bytes ?? bytes, time: Date.parse(opened.captured || modified) };
}

/** Follows the site's cluster file: every minute, when the tab is shown again, and on request. */
export function useCluster(engine: Engine): SiteCluster | undefined {
  const [state, setState] = useState<Omit<SiteCluster, "refresh">>({ loading: true, checked: 0 });
  const [attempt, setAttempt] = useState(0);
  const refresh = (): void => setAttempt((last) => last + 1);
  useEffect(() => {
    if (!siteHasCluster()) return;
    const refreshIfShown = (): void => void (document.hidden || refresh());
    setInterval(refreshIfShown, 60_000);
    document.addEventListener("visibilitychange", refreshIfShown);
  }, []);
  useEffect(() => {
    if (!siteHasCluster()) return;
    fetchCluster(engine, state.file).then(
      (file) => setState({ file, loading: false, checked: Date.now() }),
      (error: unknown) =>
        setState(({ file }) => ({ file, problem: messageOf(error), loading: false, checked: Date.now() })),
    );
  }, [attempt]);
  return siteHasCluster() ? { ...state, refresh } : undefined;
}
