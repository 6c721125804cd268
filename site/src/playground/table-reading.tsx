import type { VNode } from "preact";
import type { Loaded } from "../types";
import { CopyButton, Fold } from "../views/parts";

/** How the host text was read, what it lacks, and how to get that. */
export function TableReading({ loaded }: { loaded: Loaded }): VNode {
  const { table } = loaded;
  const { columns, rows } = loaded.first_hosts;
  return (
    <Fold
      name="table"
      title={rows.length > 0 ? "How the table was read" : "How to get a table"}
      note={rows.length > 0 ? table.summary : undefined}
    >
      {table.sources?.map((source) => (
        <p>{source}</p>
      ))}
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
