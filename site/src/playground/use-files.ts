import { useLayoutEffect, useRef } from "preact/hooks";
import { messageOf } from "../errors";
import type { TextName } from "../types";
import { type FileTargets, openFiles } from "./files";

/** Opens files that are dropped on the page, and gives the function for those that are picked. */
export function useFiles(
  targets: FileTargets,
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
  useLayoutEffect(() => {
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
