// Remarks on the input, and where each stands in an answer.

import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Diagnostic, Result } from "../types";
import { ActionsContext } from "./actions";
import { count, replacementLabel } from "./format";
import { Fold } from "./parts";

export function Remarks({ list }: { list: Diagnostic[] }): VNode | null {
  const actions = useContext(ActionsContext);
  if (list.length === 0) return null;
  return (
    <ul class="remarks">
      {list.map((each) => (
        <li class={`remark remark-${each.severity}`}>
          <span>
            <strong>{each.severity}</strong> {each.message}
          </span>
          {actions && (
            <span class="remark-actions">
              {each.input === "cluster" && <span class="muted">cluster file, line {each.line}</span>}
              {each.line && each.input !== "cluster" && (
                <button type="button" class="plain" onClick={() => actions.point({ ...each })}>
                  {each.input} {each.line}:{each.column}
                </button>
              )}
              {each.replacement !== undefined && (
                <button type="button" onClick={() => actions.mend(each)}>
                  {replacementLabel(each.replacement)}
                </button>
              )}
            </span>
          )}
        </li>
      ))}
    </ul>
  );
}

export interface SortedRemarks {
  errors: Diagnostic[];
  /** The warnings to the job's owner that the short answer has. */
  inVerdict: Diagnostic[];
  /** The engineer's, and those of the owner's that can wait. */
  notes: Diagnostic[];
  reading: Diagnostic[];
}

function placeOf({ severity, reader, input, message }: Diagnostic, shortAnswer: string[]): keyof SortedRemarks {
  if (severity === "error") return "errors";
  if (reader === "owner" && shortAnswer.includes(message)) return "inVerdict";
  // A part of the job that was passed over may be the very thing that was asked about.
  return reader === "reading" && input !== "job" ? "reading" : "notes";
}

type Remarked = Pick<Result, "diagnostics" | "brief" | "refusal"> & { summary?: string };

export function sortRemarks({ diagnostics, brief, refusal, summary = "" }: Remarked): SortedRemarks {
  const sorted: SortedRemarks = { errors: [], inVerdict: [], notes: [], reading: [] };
  // The cluster's refusal is an error too, but the headline has quoted it.
  const unsaid = diagnostics.filter(({ message }) => !refusal || !summary.includes(message));
  for (const each of unsaid) sorted[placeOf(each, brief?.lines ?? [])].push(each);
  return sorted;
}

function warningsIn(list: Diagnostic[]): number {
  return list.filter((each) => each.severity === "warning").length;
}

export function ReadingRemarks({ list }: { list: Diagnostic[] }): VNode | null {
  if (list.length === 0) return null;
  const warnings = warningsIn(list);
  const ofWhich = warnings > 0 ? `, with ${count(warnings, "warning")}` : "";
  return (
    <Fold name="reading" title="Remarks on reading" note={count(list.length, "remark") + ofWhich}>
      <Remarks list={list} />
    </Fold>
  );
}

/** The notes, which are open if any is a warning, and one line for the remarks on reading. */
export function LaterRemarks({ notes, reading }: SortedRemarks): VNode {
  const warns = warningsIn(notes) > 0;
  return (
    <>
      {notes.length > 0 && (
        <Fold
          key={`notes ${warns}`}
          name="notes"
          title="Notes and assumptions"
          note={String(notes.length)}
          open={warns}
        >
          <Remarks list={notes} />
        </Fold>
      )}
      <ReadingRemarks list={reading} />
    </>
  );
}

/** What the engineer should weigh before a reply is sent. */
export function Doubts({ list }: { list?: string[] }): VNode | null {
  if (!list) return null;
  return (
    <div class="notice doubts" data-part="doubts">
      <p>
        <strong>Before you send a reply</strong> <span class="muted">(for you only)</span>
      </p>
      <ul class="assumptions">
        {list.map((doubt) => (
          <li>{doubt}</li>
        ))}
      </ul>
    </div>
  );
}

/** In an answer on many jobs, errors and warnings must be seen; notes can wait. */
export function isUrgent(diagnostic: Diagnostic): boolean {
  return diagnostic.severity !== "note";
}
