import { render, type VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { page } from "../assets";
import { Engine } from "../engine/client";
import { toInput } from "../input";
import { Work } from "../playground/drafts";
import { TextField } from "../playground/fields";
import { reduced } from "../playground/keeping";
import { toFragment } from "../playground/link";
import { Outcome, VerdictCard } from "../playground/outcome";
import { useWorkbench } from "../playground/use-workbench";
import type { Example } from "../types";
import { ActionsContext } from "../views/actions";
import { textLabels } from "../views/format";
import { Conditions, textsOf } from "./example";

// One planner serves all the examples of a page: each loads its hosts before it asks.
const engine = new Engine();

/** The link to the playground follows the edits. */
function pointAt(link: HTMLAnchorElement, fragment: string | undefined): void {
  link.textContent = fragment ? "Open in the playground" : "Too large to open in the playground";
  if (fragment) link.href = page(fragment);
  else link.removeAttribute("href");
}

function LiveExample({ example, link }: { example: Example; link: HTMLAnchorElement }): VNode {
  const [start] = useState({ input: toInput(example.input), view: example.view, work: new Work({ opened: true }) });
  const bench = useWorkbench(engine, start);
  useEffect(() => {
    let wanted = true;
    if (bench.answer?.input !== bench.input || !bench.touched) return;
    void reduced(bench)
      .then((input) => toFragment(input, bench.view))
      .then((fragment) => wanted && pointAt(link, fragment));
    return () => {
      wanted = false;
    };
  }, [bench.input, bench.answer?.planned]);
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

export function makeLive(body: HTMLElement, link: HTMLAnchorElement, example: Example): void {
  body.replaceChildren();
  render(<LiveExample example={example} link={link} />, body);
  body.querySelector<HTMLElement>(".cm-content")?.focus();
}
