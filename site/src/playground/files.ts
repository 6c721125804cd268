import { toInput } from "../input";
import type { Input, TextName } from "../types";
import { textLabels } from "../views/format";
import { withOverridesOnly } from "./keeping";
import type { Workbench } from "./use-workbench";

const largestFile = 64 << 20;

async function textOf(file: File): Promise<string> {
  if (file.size > largestFile) throw new Error(`${file.name} is larger than the limit of 64 MiB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const [a, b, c, d] = bytes;
  if ((a === 0xff && b === 0xfe) || (b === 0 && d === 0 && a !== 0)) return new TextDecoder("utf-16le").decode(bytes);
  if ((a === 0xfe && b === 0xff) || (a === 0 && c === 0 && b !== 0)) return new TextDecoder("utf-16be").decode(bytes);
  if (bytes.subarray(0, 4096).includes(0)) throw new Error(`${file.name} is not text; save a spreadsheet as CSV first`);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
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
    const text = await textOf(file);
    if (/\.txtar(\.txt)?$/i.test(file.name) || /^-- job --\r?$/m.test(text.slice(0, 4096))) {
      change = await withOverridesOnly(bench.engine, toInput(await bench.engine.call("import", { text })));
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
