import { useEffect, useRef, useState } from "preact/hooks";
import type { Engine } from "../engine/client";
import { messageOf } from "../errors";
import { type ClusterFile, fetchCluster, openCluster, type Progress } from "./cluster-file";
import { siteHasCluster } from "./own-input";

interface Standing {
  /** The last file that was fit to plan on. */
  file?: ClusterFile;
  /** Why the newest file is not the one in use. */
  problem?: string;
  /** Set while answers wait for a file: the site's first, or one that the user opens. */
  loading: boolean;
  /** Set while any file is on its way. */
  progress?: Progress;
}

/** The cluster that the page plans on: a large file that the user opened, or else the site's own. */
export interface Clusters extends Standing {
  refresh: () => void;
  /** Fails for a file that is unfit, and leaves the last in place. */
  open: (file: File) => Promise<void>;
  close: () => void;
}

/** Follows the site's cluster file: every minute, when the tab is shown again, and on request. */
function useSiteCluster(engine: Engine, paused: boolean): [Standing, refresh: () => void] {
  const [standing, setStanding] = useState<Standing>({ loading: siteHasCluster() });
  const [attempt, setAttempt] = useState(0);
  const last = useRef<{ running: boolean; version?: string; problem?: string }>({ running: false }).current;
  const refresh = (): void => setAttempt((count) => count + 1);

  async function follow(): Promise<void> {
    last.running = true;
    try {
      const report = (progress: Progress): void => setStanding((now) => ({ ...now, progress }));
      const { version, file, problem, newerRefused } = await fetchCluster(engine, last.version, report);
      // A file that was unfit is not read again, and stays so until it changes.
      if (file || problem) last.problem = problem;
      last.version = version;
      const refusal = newerRefused ? "the server refused it, and its log says why" : undefined;
      setStanding((now) => ({ file: file ?? now.file, problem: last.problem ?? refusal, loading: false }));
    } catch (error) {
      setStanding(({ file }) => ({ file, problem: messageOf(error), loading: false }));
    }
    last.running = false;
  }

  // Each attempt also draws the page, which keeps the age of an opened file up to date.
  useEffect(() => {
    const refreshIfShown = (): void => void (document.hidden || refresh());
    setInterval(refreshIfShown, 60_000);
    document.addEventListener("visibilitychange", refreshIfShown);
  }, []);
  useEffect(() => {
    if (siteHasCluster() && !paused && !last.running) void follow();
  }, [attempt, paused]);
  return [standing, refresh];
}

export function useClusters(engine: Engine): Clusters {
  const [own, setOwn] = useState<Standing>({ loading: false });
  const hasOwn = own.loading || own.file !== undefined;
  const [ofSite, refresh] = useSiteCluster(engine, hasOwn);

  async function open(chosen: File): Promise<void> {
    setOwn(({ file }) => ({ file, loading: true, progress: { stage: "reading", bytes: chosen.size } }));
    try {
      setOwn({ file: await openCluster(engine, chosen), loading: false });
    } catch (error) {
      setOwn(({ file }) => ({ file, loading: false }));
      throw error;
    }
  }

  return { ...(hasOwn ? own : ofSite), refresh, open, close: () => setOwn({ loading: false }) };
}
