import { useLayoutEffect, useRef } from "preact/hooks";
import { messageOf } from "../errors";
import type { TextName } from "../types";
import { openFiles } from "./files";
import { openLink } from "./keeping";
import { hasLink } from "./own-input";
import type { Clusters } from "./use-cluster";
import type { Workbench } from "./use-workbench";

/** Shows one job of a triage as a page of its own, so that the browser's Back returns to the table. */
export function openRowAsPage(bench: Workbench, id: string): void {
  // The table puts its row back in place itself.
  history.scrollRestoration = "manual";
  history.replaceState({ ...(history.state as object), ...bench.work.bookmark, leftForRow: true }, "");
  history.pushState(bench.work.bookmark, "");
  bench.openRow(id);
  scrollTo(0, 0);
}

/** Opens what comes from outside while the page is open: dropped files, and links put in the address bar. */
export function useArrivals(
  bench: Workbench,
  clusters: Clusters,
  setProblem: (problem?: string) => void,
): (files: File[], field?: TextName) => void {
  const latest = useRef(bench);
  latest.current = bench;
  function open(files: File[], field?: TextName): void {
    setProblem(undefined);
    openFiles(latest.current, clusters, files, field).catch((error: unknown) =>
      setProblem(`The file was not opened: ${messageOf(error)}.`),
    );
  }
  async function follow(): Promise<void> {
    setProblem(undefined);
    latest.current.open(await openLink(), "Opened the link. Your other work is under Recent.");
  }
  // At once, and not after the first paint: a link may arrive in between.
  useLayoutEffect(() => {
    addEventListener("popstate", (event) => {
      const { leftForRow } = (event.state ?? {}) as { leftForRow?: boolean };
      if (leftForRow && latest.current.beforeRow !== undefined) return latest.current.backToTriage();
      if (!hasLink()) return;
      follow().catch((error: unknown) => setProblem(`${messageOf(error)} Nothing of yours was changed.`));
    });
    addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      const field =
        event.target instanceof Element ? event.target.closest<HTMLElement>("[data-text]")?.dataset.text : undefined;
      open([...event.dataTransfer.files], field as TextName | undefined);
    });
  }, []);
  return open;
}
