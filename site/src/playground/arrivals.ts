import { useLayoutEffect, useRef } from "preact/hooks";
import { messageOf } from "../errors";
import type { TextName } from "../types";
import type { Work } from "./drafts";
import { type FileTargets, openFiles } from "./files";
import { openLink } from "./keeping";
import { hasLink } from "./own-input";

/** Shows one job of a triage as a page of its own, so that the browser's Back returns to the table. */
export function openRowAsPage(id: string, work: Work, openRow: (id: string) => void): void {
  // The table puts its row back in place itself.
  history.scrollRestoration = "manual";
  history.replaceState({ ...(history.state as object), ...work.bookmark, leftForRow: true }, "");
  history.pushState(work.bookmark, "");
  openRow(id);
  scrollTo(0, 0);
}

interface ArrivalTargets extends FileTargets {
  /** Set while one job of a triage is open. The browser's Back calls it. */
  backToTriage?: () => void;
}

/** Opens what comes from outside while the page is open: dropped files, and links put in the address bar. */
export function useArrivals(
  targets: ArrivalTargets,
  setProblem: (problem?: string) => void,
): (files: File[], field?: TextName) => void {
  const latest = useRef(targets);
  latest.current = targets;
  function open(files: File[], field?: TextName): void {
    setProblem(undefined);
    openFiles(latest.current, files, field).catch((error: unknown) =>
      setProblem(`The file was not opened: ${messageOf(error)}.`),
    );
  }
  async function follow(): Promise<void> {
    setProblem(undefined);
    latest.current.openWork(await openLink(), "Opened the link. Your other work is under Recent.");
  }
  // At once, and not after the first paint: a link may arrive in between.
  useLayoutEffect(() => {
    addEventListener("popstate", (event) => {
      const { leftForRow } = (event.state ?? {}) as { leftForRow?: boolean };
      if (leftForRow && latest.current.backToTriage) return latest.current.backToTriage();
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
