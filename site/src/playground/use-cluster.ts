import { useEffect, useRef, useState } from "preact/hooks";
import type { Engine } from "../engine/client";
import { messageOf } from "../errors";
import { type ClusterFile, copyOf, fetchCluster, openCluster, type Progress } from "./cluster-file";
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
  /** Reads a file, and gives the copy that the work should hold. It fails for one that is unfit. */
  read: (file: File) => Promise<File>;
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

function reading(file: File): Standing {
  return { loading: true, progress: { stage: "reading", bytes: file.size } };
}

/** own is the file that the work holds. */
export function useClusters(engine: Engine, own: File | undefined): Clusters {
  const [known] = useState(() => new WeakMap<File, Standing>());
  const [beingRead, setBeingRead] = useState<File>();
  const [ofSite, refresh] = useSiteCluster(engine, (beingRead ?? own) !== undefined);

  async function read(chosen: File): Promise<File> {
    setBeingRead(chosen);
    try {
      const copy = await copyOf(chosen);
      known.set(copy, { file: await openCluster(engine, copy), loading: false });
      return copy;
    } finally {
      setBeingRead(undefined);
    }
  }

  // A draft's file has not been read since the page loaded.
  async function readSaved(file: File): Promise<void> {
    try {
      known.set(file, { file: await openCluster(engine, file), loading: false });
    } catch (error) {
      known.set(file, { problem: messageOf(error), loading: false });
    }
    refresh();
  }
  useEffect(() => {
    if (own && !known.has(own)) void readSaved(own);
  }, [own]);

  const ofWork = own ? (known.get(own) ?? reading(own)) : ofSite;
  return { ...ofWork, ...(beingRead && reading(beingRead)), refresh, read };
}
