import type { Engine } from "../engine/client";
import { toInput, toView } from "../input";
import type { Input, OpenedFile, TextName } from "../types";
import { textLabels } from "../views/format";
import { Work } from "./drafts";
import { withOverridesOnly } from "./overrides";
import type { OpenWork, Replace } from "./state";

/** Who reads a file, and where its contents can go. */
export interface FileTargets {
  engine: Engine;
  /** Takes a large file of hosts. It fails for one that is unfit. */
  openCluster: (file: File) => Promise<void>;
  /** Takes a scenario. */
  openWork: OpenWork;
  /** Takes any other text. */
  replace: Replace;
}

const largestFile = 64 << 20;

/** Hosts in a larger file would not fit in a draft or a link, and would slow the page down in an editor. */
const largestHostsText = 4 << 20;

/** Gives nothing for a large file of hosts, which is opened as the cluster. */
async function read(
  engine: Engine,
  openCluster: FileTargets["openCluster"],
  file: File,
): Promise<OpenedFile | undefined> {
  if (file.size > largestFile) throw new Error(`${file.name} is larger than the limit of 64 MiB`);
  const asText = (): Promise<OpenedFile> => engine.call("open", { name: file.name }, file);
  if (file.size <= largestHostsText) return asText();
  try {
    await openCluster(file);
    return undefined;
  } catch (unfit) {
    // It may be a scenario, or jobs alone.
    const opened = await asText();
    if (opened.scenario || (opened.field && opened.field !== "hosts" && !opened.with_hosts)) return opened;
    throw unfit;
  }
}

function likelyField(name: string): TextName {
  if (/\.ya?ml$/i.test(name)) return "policy";
  return /\.(sh|bash|lsf|bsub|job)$/i.test(name) ? "job" : "hosts";
}

/** Opens each file where its contents belong. If they do not show that, it goes where it was dropped, or its name suggests. */
export async function openFiles(
  { engine, openCluster, openWork, replace }: FileTargets,
  files: File[],
  droppedOn?: TextName,
): Promise<void> {
  const change: Partial<Input> = {};
  const done: string[] = [];
  for (const file of files) {
    const opened = await read(engine, openCluster, file);
    if (!opened) {
      // The hosts that were there would be used instead.
      change.hosts ??= "";
      done.push(`Opened ${file.name} as the cluster.`);
      continue;
    }
    const { text, field, with_hosts: withHosts, scenario, view } = opened;
    if (scenario) {
      const input = await withOverridesOnly(engine, toInput(scenario));
      openWork({ input, view: toView(view), work: new Work({ opened: true }) }, `Opened the scenario ${file.name}.`);
      continue;
    }
    const name = (field as TextName | undefined) ?? droppedOn ?? likelyField(file.name);
    change[name] = change[name] ? `${change[name].trimEnd()}\n\n${text}` : text;
    // The hosts that were there would be joined to the file's own.
    if (withHosts) change.hosts ??= "";
    done.push(`Opened ${file.name} as ${textLabels[name]}${withHosts ? ", with the hosts that it holds" : ""}.`);
  }
  if (done.length > 0) replace(change, { done: done.join(" ") });
}

export function download(name: string, ...parts: (string | Blob)[]): void {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
