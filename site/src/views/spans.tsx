import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { SpanOption } from "../types";
import { ActionsContext } from "./actions";
import { number } from "./format";
import { Badge } from "./parts";

export function SpanComparison({ options }: { options: SpanOption[] }): VNode {
  const actions = useContext(ActionsContext);
  const timed = options.some((option) => option.when);
  const placed = options.some((option) => option.tasks);
  return (
    <table class="spans">
      <thead>
        <tr>
          <th>Span</th>
          <th>{timed ? "Verdict and start" : "Verdict"}</th>
          {placed && <th>Tasks</th>}
          {placed && <th>Shape</th>}
          <td />
        </tr>
      </thead>
      <tbody>
        {options.map((option) => {
          const name = option.span || "no span";
          return (
            <tr class={option.current ? "current" : ""}>
              <th scope="row">{name}</th>
              <td>
                <Badge verdict={option.verdict} />
                {option.when && <p class="when">{option.when}</p>}
              </td>
              {placed && <td>{option.tasks ? number(option.tasks) : ""}</td>}
              {placed && <td class="shape-text">{option.shape}</td>}
              <td>
                {option.current ? (
                  <span class="muted">in use</span>
                ) : (
                  <button type="button" onClick={() => actions?.setJob(option.job, `The job now has ${name}.`)}>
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
