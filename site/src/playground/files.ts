import type { Engine } from "../engine/client";
import { toInput } from "../input";
import type { Input, OpenedFile, TextName } from "../types";
import { textLabels } from "../views/format";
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

/** Opens files into the field that they were dropped on, or else the one that their names suggest. */
export async function openFiles(bench: Workbench, files: File[], field?: TextName): Promise<void> {
  let change: Partial<Input> = {};
  const done: string[] = [];
  for (const file of files) {
    const { text, scenario } = await read(bench.engine, file);
    if (scenario) {
      change = await withOverridesOnly(bench.engine, toInput(scenario));
      done.push(`Opened the scenario ${file.name}.`);
      continue;
    }
    const name = field ?? likelyField(file.name);
    change[name] = change[name] === undefined ? text : `${change[name].trimEnd()}\n\n${text}`;
    done.push(`Opened ${file.name} as ${textLabels[name]}.`);
  }
  if (done.length > 0) bench.replace(change, done.join(" "));
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
