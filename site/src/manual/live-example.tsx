import { render, type VNode } from "preact";
import { Engine } from "../engine/client";
import { toInput } from "../input";
import { TextField } from "../playground/fields";
import { Outcome, VerdictCard } from "../playground/outcome";
import { useWorkbench } from "../playground/use-workbench";
import type { Example } from "../types";
import { ActionsContext } from "../views/actions";
import { textLabels } from "../views/format";
import { Conditions, textsOf } from "./example";

// One planner serves all the examples of a page: each loads its hosts before it asks.
const engine = new Engine();

function LiveExample({ example }: { example: Example }): VNode {
  const bench = useWorkbench(engine, { input: toInput(example.input), view: example.view });
  return (
    <ActionsContext.Provider value={bench.actions}>
      {textsOf({ hosts: " ", ...example.input }).map((name) => (
        <div class="example-text">
          <span>{textLabels[name]}</span>
          <div>
            <TextField bench={bench} name={name} />
          </div>
        </div>
      ))}
      <Conditions input={bench.input} />
      <VerdictCard bench={bench} />
      <Outcome bench={bench} brief />
    </ActionsContext.Provider>
  );
}

export function makeLive(body: HTMLElement, example: Example): void {
  body.replaceChildren();
  render(<LiveExample example={example} />, body);
  body.querySelector<HTMLElement>(".cm-content")?.focus();
}
