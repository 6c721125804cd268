import { render } from "preact";
import { Engine } from "./engine/client";
import { App } from "./playground/app";
import { open } from "./playground/opening";
import { bringsOwnInput } from "./playground/own-input";
import type { Solved } from "./types";

async function start(root: HTMLElement): Promise<void> {
  if (bringsOwnInput()) root.querySelector(".opening")?.remove();
  const example = JSON.parse(root.dataset.opening ?? "") as Solved;
  const opened = await open(example);
  root.replaceChildren();
  render(<App engine={new Engine()} opened={opened} />, root);
}

const root = document.getElementById("playground");
if (root) void start(root);
