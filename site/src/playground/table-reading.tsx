import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Loaded } from "../types";
import { ActionsContext } from "../views/actions";
import { count } from "../views/format";
import { CopyButton, Fold } from "../views/parts";

/** What each block of the paste was taken for, what it lacks, and how to get that. */
export function TableReading({ loaded }: { loaded: Loaded }): VNode {
  const { table } = loaded;
  const { columns, rows } = loaded.first_hosts;
  const actions = useContext(ActionsContext);
  const passedOver = table.blocks?.filter((block) => !block.format).length ?? 0;
  return (
    <Fold
      name="table"
      title={table.blocks ? "How the paste was read" : "How to get a table"}
      note={table.blocks && table.summary + (passedOver > 0 ? ` ${count(passedOver, "block")} passed over.` : "")}
    >
      {table.blocks && (
        <ul class="blocks">
          {table.blocks.map((block) => (
            <li class={block.format ? "" : "passed-over"}>
              <button type="button" class="plain" onClick={() => actions?.point({ ...block })}>
                {block.input} {block.line}
              </button>
              <span>{block.text}</span>
            </li>
          ))}
        </ul>
      )}
      {rows.length > 0 && (
        <div class="scrolls" tabIndex={0} role="group" aria-label="The first rows as read">
          <table>
            <caption>The first rows. Amounts are free / installed, and ? is unknown.</caption>
            <thead>
              <tr>
                {columns.map((name) => (
                  <th>{name}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map((row) => (
                <tr>
                  {row.map((cell) => (
                    <td>{cell}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      <p>
        {table.missing && <strong>Missing: {table.missing.join(", ")}. </strong>}
        On LSF, this one line prints everything the planner can use:
      </p>
      <p>
        <code>{table.capture}</code>
      </p>
      <p class="row">
        <CopyButton label="Copy the command" text={() => table.capture ?? ""} />
      </p>
    </Fold>
  );
}
