// What the manual gains with scripts. Search and the planner load only when they are asked for.

import { keepOffline } from "./assets";
import { messageOf } from "./errors";
import { keptEdit } from "./manual/edits";
import type { Search } from "./manual/search";
import type { Example } from "./types";

function addCopyButton(block: HTMLElement): void {
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "copy",
    textContent: "Copy",
  });
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(block.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection()?.selectAllChildren(block);
      button.textContent = "Press Ctrl+C";
    }
    setTimeout(() => (button.textContent = "Copy"), 2000);
  };
  block.after(button);
}

function makeEditable(figure: HTMLElement): void {
  const button = figure.querySelector<HTMLButtonElement>(".edit");
  const body = figure.querySelector<HTMLElement>(".example-body");
  const link = figure.querySelector<HTMLAnchorElement>("figcaption a");
  if (!button || !body || !link) return;
  const example = JSON.parse(figure.dataset.example ?? "") as Example;
  const edit = async (): Promise<void> => {
    try {
      const { makeLive } = await import("./manual/live-example");
      makeLive(body, link, example);
      button.remove();
    } catch {
      button.textContent = "The editor did not load. Try again";
    }
  };
  button.onclick = () => edit().then(() => body.querySelector<HTMLElement>(".cm-content")?.focus());
  if (keptEdit(example)) void edit();
}

function enableSearch(field: HTMLInputElement, list: HTMLElement, status: HTMLElement): void {
  let search: Promise<Search> | undefined;
  async function showHits(): Promise<void> {
    try {
      search ??= import("./manual/search").then((module) => module.loadSearch());
      const hits = (await search)(field.value);
      list.replaceChildren(...hits);
      status.textContent = field.value.trim() && hits.length === 0 ? "Nothing found." : "";
    } catch (error) {
      search = undefined;
      status.textContent = `Search did not load: ${messageOf(error)}.`;
    }
  }
  field.oninput = showHits;
  field.onkeydown = async (event) => {
    if (event.key !== "Enter") return;
    // On a first search, the index may still be on its way.
    await showHits();
    list.querySelector("a")?.click();
  };
}

document.querySelectorAll<HTMLElement>(".code > pre").forEach(addCopyButton);
document.querySelectorAll<HTMLElement>(".example").forEach(makeEditable);
const [field, list, status] = ["search", "search-results", "search-status"].map((id) => document.getElementById(id));
if (field instanceof HTMLInputElement && list && status) enableSearch(field, list, status);
// On a phone, the list of pages would push the page itself out of sight.
if (matchMedia("(max-width: 56rem)").matches) document.querySelector(".pages")?.removeAttribute("open");
keepOffline(false);
