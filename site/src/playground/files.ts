import type { Engine } from "../engine/client";
import { toInput, toView } from "../input";
import type { Input, OpenedFile, TextName } from "../types";
import { textLabels } from "../views/format";
import { Work } from "./drafts";
import { withOverridesOnly } from "./overrides";
import type { Workbench } from "./use-workbench";

const largestFile = 64 << 20;

async function read(engine: Engine, file: File): Promise<OpenedFile> {
  if (file.size > largestFile) throw new Error(`${file.name} is larger than the limit of 64 MiB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  return engine.call("open", { name: file.name }, bytes);
}

function likelyField(name: string): TextName {
  if (/\.ya?ml$/i.test(name)) return "policy";
  return /\.(sh|bash|lsf|bsub|job)$/i.test(name) ? "job" : "hosts";
}

/** Opens each file where its contents belong. If they do not show that, it goes where it was dropped, or its name suggests. */
export async function openFiles(bench: Workbench, files: File[], droppedOn?: TextName): Promise<void> {
  const change: Partial<Input> = {};
  const done: string[] = [];
  for (const file of files) {
    const { text, field, with_hosts: withHosts, scenario, view } = await read(bench.engine, file);
    if (scenario) {
      const input = await withOverridesOnly(bench.engine, toInput(scenario));
      bench.open({ input, view: toView(view), work: new Work({ opened: true }) }, `Opened the scenario ${file.name}.`);
      continue;
    }
    const name = (field as TextName | undefined) ?? droppedOn ?? likelyField(file.name);
    change[name] = change[name] ? `${change[name].trimEnd()}\n\n${text}` : text;
    // The hosts that were there would be joined to the file's own.
    if (withHosts) change.hosts ??= "";
    done.push(`Opened ${file.name} as ${textLabels[name]}${withHosts ? ", with the hosts that it holds" : ""}.`);
  }
  if (done.length > 0) bench.replace(change, { done: done.join(" ") });
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
