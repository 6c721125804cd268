import type { VNode } from "preact";
import type { Host, Loaded } from "../types";
import { amount } from "../views/format";
import { CopyButton, Fold } from "../views/parts";

function freeOfTotal(host: Host, name: string): string {
  const [free, total] = [host.free[name], host.total[name]];
  return (free === undefined ? "?" : amount(name, free)) + (total === undefined ? "" : ` / ${amount(name, total)}`);
}

/** How the host text was read, what it lacks, and how to get that. */
export function TableReading({ read }: { read: Loaded["hosts"] }): VNode {
  const { hosts } = read;
  const numbers = [...new Set(["slots", ...hosts.flatMap((host) => Object.keys({ ...host.free, ...host.total }))])];
  const texts = [...new Set(hosts.flatMap((host) => Object.keys(host.attributes)))];
  return (
    <Fold
      name="table"
      title={hosts.length > 0 ? "How the table was read" : "How to get a table"}
      note={hosts.length > 0 ? read.summary : undefined}
    >
      {read.sources?.map((source) => (
        <p>{source}</p>
      ))}
      {hosts.length > 0 && (
        <div class="scrolls" tabIndex={0} role="group" aria-label="The first rows as read">
          <table>
            <caption>The first rows. Amounts are free / installed, and ? is unknown.</caption>
            <thead>
              <tr>
                {["host", "status", ...numbers, ...texts].map((name) => (
                  <th>{name}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {hosts.map((host) => (
                <tr>
                  {[
                    host.name,
                    host.status,
                    ...numbers.map((name) => freeOfTotal(host, name)),
                    ...texts.map((name) => host.attributes[name]),
                  ].map((cell) => (
                    <td>{cell}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      <p>
        {read.missing && <strong>Missing: {read.missing.join(", ")}. </strong>}
        On LSF, this one line prints everything the planner can use:
      </p>
      <p>
        <code>{read.capture}</code>
      </p>
      <p class="row">
        <CopyButton label="Copy the command" text={() => read.capture ?? ""} />
      </p>
    </Fold>
  );
}
