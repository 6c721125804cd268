import { render } from "preact";
import { Engine } from "./engine/client";
import { toInput } from "./input";
import { App } from "./playground/app";
import { open, withOverridesOnly } from "./playground/keeping";

async function start(root: HTMLElement): Promise<void> {
  const engine = new Engine();
  const opened = await open(toInput(JSON.parse(root.dataset.example ?? "")));
  // If the planner does not load, the link still opens, and the page says why there is no answer.
  if (opened.linked) opened.input = await withOverridesOnly(engine, opened.input).catch(() => opened.input);
  root.replaceChildren();
  render(<App engine={engine} opened={opened} />, root);
}

const root = document.getElementById("playground");
if (root) void start(root);
