import { render, type VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { page } from "../assets";
import { Engine } from "../engine/client";
import { toInput } from "../input";
import { Work } from "../playground/drafts";
import { TextField } from "../playground/fields";
import { reduced } from "../playground/keeping";
import { toFragment } from "../playground/link";
import { Outcome, Undo, VerdictCard } from "../playground/outcome";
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
  const { input, view, touched, inquiry, editing, actions, retry, undo, revert } = useWorkbench(engine, start);
  const { answer } = inquiry;
  useEffect(() => {
    let wanted = true;
    if (answer?.input !== input || !touched) return;
    void reduced(engine, input)
      .then((kept) => toFragment(kept, view))
      .then((fragment) => wanted && pointAt(link, fragment));
    return () => {
      wanted = false;
    };
  }, [input, answer?.planned]);
  return (
    <ActionsContext.Provider value={actions}>
      {textsOf({ hosts: " ", ...example.input, ...(view === "available" && { job: " " }) }).map((name) => (
        <div class="example-text">
          <span>{textLabels[name]}</span>
          <div>
            <TextField editing={editing} name={name} />
          </div>
        </div>
      ))}
      <Conditions input={input} />
      <VerdictCard inquiry={inquiry} retry={retry} />
      {undo && <Undo step={undo} revert={revert} />}
      <Outcome inquiry={inquiry} brief />
    </ActionsContext.Provider>
  );
}

export function makeLive(body: HTMLElement, link: HTMLAnchorElement, example: Example): void {
  body.replaceChildren();
  render(<LiveExample example={example} link={link} />, body);
  body.querySelector<HTMLElement>(".cm-content")?.focus();
}
