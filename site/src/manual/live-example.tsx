import { render, type VNode } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { page } from "../assets";
import { Engine } from "../engine/client";
import { toInput } from "../input";
import { Work } from "../playground/drafts";
import { TextField } from "../playground/fields";
import { reduced } from "../playground/keeping";
import { toFragment } from "../playground/link";
import { Outcome, Undo, VerdictCard } from "../playground/outcome";
import { started, type State, stepped } from "../playground/state";
import { useUndoKeys } from "../playground/use-undo-keys";
import { useWorkbench } from "../playground/use-workbench";
import { TrialNote } from "../playground/whose";
import type { Example } from "../types";
import { ActionsContext } from "../views/actions";
import { textLabels } from "../views/format";
import { keepEdit, keptEdit } from "./edits";
import { Conditions, textsOf } from "./example";

// One planner serves all the examples of a page: each loads its hosts before it asks.
const engine = new Engine();

/** The link to the playground follows the edits. */
function pointAt(link: HTMLAnchorElement, fragment: string | undefined): void {
  link.textContent = fragment ? "Open in the playground" : "Too large to open in the playground";
  if (fragment) link.href = page(fragment);
  else link.removeAttribute("href");
}

function startOf(example: Example): State {
  const state = started({ input: toInput(example.input), view: example.view, work: new Work({ opened: true }) });
  const edit = keptEdit(example);
  return edit ? stepped(state, toInput(edit), { done: "This is the example as you edited it.", field: "kept" }) : state;
}

interface Props {
  example: Example;
  body: HTMLElement;
  link: HTMLAnchorElement;
}

function LiveExample({ example, body, link }: Props): VNode {
  const store = useState(() => startOf(example));
  const [{ touched, step }, update] = store;
  const { input, tried, view, inquiry, editing, actions, retry, revert, endTrial } = useWorkbench(engine, store);
  const { answer } = inquiry;
  useUndoKeys(update, body);
  useLayoutEffect(() => keepEdit(example, step && input), [input]);
  useEffect(() => {
    let wanted = true;
    if (answer?.input !== tried || !touched) return;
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
      {inquiry.input !== input && <TrialNote pasted={input.job} trial={tried.job} end={endTrial} />}
      <VerdictCard inquiry={inquiry} retry={retry} />
      {step?.done && <Undo step={step} revert={revert} />}
      <Outcome inquiry={inquiry} brief />
    </ActionsContext.Provider>
  );
}

export function makeLive(body: HTMLElement, link: HTMLAnchorElement, example: Example): void {
  body.replaceChildren();
  render(<LiveExample example={example} body={body} link={link} />, body);
}
