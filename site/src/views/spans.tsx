import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { SpanOption } from "../types";
import { ActionsContext } from "./actions";
import { count } from "./format";
import { layouts } from "./layouts";
import { Badge } from "./parts";

/** What a span would give, or why it does not fit. A cause that the row above has is not repeated. */
function Outcome({ option, above }: { option: SpanOption; above?: SpanOption }): VNode | null {
  if (option.why) return <span class="muted">{option.why === above?.why ? "The same cause." : option.why}</span>;
  if (!option.tasks) return null;
  return (
    <>
      {count(option.tasks, "task")}: <span class="shape-text">{option.shape}</span>
    </>
  );
}

export function SpanComparison({ options }: { options: SpanOption[] }): VNode {
  const actions = useContext(ActionsContext);
  const timed = options.some((option) => option.when);
  return (
    <table class="spans">
      <thead>
        <tr>
          <th>Layout</th>
          <th>{timed ? "Verdict and start" : "Verdict"}</th>
          <th>Shape, or why not</th>
          <td />
        </tr>
      </thead>
      <tbody>
        {options.map((option, i) => {
          const name = option.span || "no span";
          return (
            <tr class={option.current ? "current" : ""}>
              <th scope="row">
                {layouts[option.layout]?.words ?? "as written"} <span class="names">({name})</span>
              </th>
              <td>
                <Badge verdict={option.verdict} />
                {option.when && <span class="when"> {option.when}</span>}
              </td>
              <td class="span-outcome">
                <Outcome option={option} above={options[i - 1]} />
              </td>
              <td>
                {option.current ? (
                  <span class="muted">in use</span>
                ) : (
                  <button
                    type="button"
                    aria-disabled={actions?.outdated}
                    onClick={() => actions?.setJob(option.job, `The job now has ${name}.`)}
                  >
                    Use<span class="visually-hidden"> {name}</span>
                  </button>
                )}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
