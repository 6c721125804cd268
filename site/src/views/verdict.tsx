import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Diagnostic, Result } from "../types";
import { ActionsContext } from "./actions";
import { replacementLabel } from "./format";
import { Badge } from "./parts";

/** The contents of the verdict's card. */
export function Headline({ result }: { result: Result }): VNode {
  const actions = useContext(ActionsContext);
  const { reason } = result;
  return (
    <>
      <p class="verdict-tags">
        <Badge verdict={result.verdict} />
        {result.outlook && <span class={`tag outlook-${result.outlook}`}>outlook: {result.outlook}</span>}
        <span class="tag dialect">{result.request.settings.dialect} rules</span>
      </p>
      <p class="headline">
        {actions && reason?.line ? (
          <button
            type="button"
            class="reason"
            title="Mark the cause in the request"
            onClick={() => actions.point({ ...reason })}
          >
            {result.summary}
          </button>
        ) : (
          result.summary
        )}
      </p>
      {result.outlook_text && <p>{result.outlook_text}</p>}
      {result.start_text && <p>{result.start_text}</p>}
    </>
  );
}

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
              {each.line && (
                <button type="button" class="plain" onClick={() => actions.point({ ...each })}>
                  {each.input} {each.line}:{each.column}
                </button>
              )}
              {each.replacement !== undefined && (
                <button type="button" onClick={() => actions.mend(each)}>
                  {replacementLabel(each.replacement)}
                </button>
              )}
              {each.code === "lsf-paste" && (
                <button type="button" onClick={() => actions.setSetting("dialect", "lsf")}>
                  Switch to lsf
                </button>
              )}
            </span>
          )}
        </li>
      ))}
    </ul>
  );
}

/** Errors, warnings and the offer to change dialect must be seen; other notes can wait. */
export function isUrgent(diagnostic: Diagnostic): boolean {
  return diagnostic.severity !== "note" || diagnostic.code === "lsf-paste" || diagnostic.code === "several-jobs";
}
