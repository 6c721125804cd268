import type { Engine } from "../engine/client";
import { toInput, toView } from "../input";
import type { Input, OpenedFile, TextName } from "../types";
import { textLabels } from "../views/format";
import { Work } from "./drafts";
import { withOverridesOnly } from "./overrides";
import type { Brought, OpenWork } from "./state";

/** Who reads a file, and where its contents can go. */
export interface FileTargets {
  engine: Engine;
  /** Reads a large file of hosts, and gives the copy to keep. It fails for one that is unfit. */
  readCluster: (file: File) => Promise<File>;
  /** Takes a scenario. */
  openWork: OpenWork;
  /** Takes any other files. */
  bring: (brought: Brought) => void;
}

const largestFile = 64 << 20;

/** More hosts would not fit in a link, and would slow the page down in an editor. They become the cluster. */
const largestHostsText = 4 << 20;

/** Moves the hosts of some texts to a cluster file, if they are too many for an editor. */
async function hostsApart<Texts extends Partial<Input>>(
  { readCluster }: FileTargets,
  texts: Texts,
  files: File[],
): Promise<[Texts, clusterFile?: File]> {
  const { hosts = "" } = texts;
  if (hosts.length <= largestHostsText) return [texts];
  const name = files.map((file) => file.name).join(", ");
  const lastModified = Math.min(...files.map((file) => file.lastModified));
  return [{ ...texts, hosts: "" }, await readCluster(new File([hosts], name, { lastModified }))];
}

function likelyField(name: string): TextName {
  if (/\.ya?ml$/i.test(name)) return "policy";
  return /\.(sh|bash|lsf|bsub|job)$/i.test(name) ? "job" : "hosts";
}

/** A large file is mostly a capture, which is read fastest as it is. It gives false for any other. */
async function openAsCluster({ readCluster, bring }: FileTargets, file: File): Promise<boolean> {
  const clusterFile = await readCluster(file).catch(() => undefined);
  // The hosts that were there would be used instead.
  if (clusterFile)
    bring({ texts: { hosts: "" }, clusterFile, lists: true, done: `Opened ${file.name} as the cluster.` });
  return clusterFile !== undefined;
}

async function openScenario(targets: FileTargets, file: File, { scenario, view }: OpenedFile): Promise<void> {
  const whole = await withOverridesOnly(targets.engine, toInput(scenario));
  const [input, clusterFile] = await hostsApart(targets, whole, [file]);
  const work = new Work({ opened: true });
  targets.openWork({ input, view: toView(view), clusterFile, work }, `Opened the scenario ${file.name}.`);
}

/** Opens each file where its contents belong. If they do not show that, it goes where it was dropped, or its name suggests. */
export async function openFiles(targets: FileTargets, files: File[], droppedOn?: TextName): Promise<void> {
  const { engine, bring } = targets;
  const tooLarge = files.find((file) => file.size > largestFile);
  if (tooLarge) throw new Error(`${tooLarge.name} is larger than the limit of 64 MiB`);
  const only = files.length === 1 ? files[0] : undefined;
  if (only && only.size > largestHostsText && (await openAsCluster(targets, only))) return;

  const change: Partial<Input> = {};
  const ofHosts: File[] = [];
  const done: string[] = [];
  let lists = false;
  for (const file of files) {
    const opened = await engine.call("open", { name: file.name }, file);
    if (opened.scenario) {
      await openScenario(targets, file, opened);
      continue;
    }
    const { text, field, with_hosts: withHosts } = opened;
    const belongs = (field as TextName | undefined) ?? droppedOn ?? likelyField(file.name);
    const name = withHosts && text.length > largestHostsText ? "hosts" : belongs;
    change[name] = change[name] ? `${change[name].trimEnd()}\n\n${text}` : text;
    if (name === "hosts") ofHosts.push(file);
    // The hosts that were there would be joined to the file's own.
    if (withHosts) change.hosts ??= "";
    lists ||= await engine.call("lists", { field: name }, text);
    done.push(`Opened ${file.name} as ${textLabels[name]}${withHosts ? ", with the hosts that it holds" : ""}.`);
  }
  if (done.length === 0) return;
  const [texts, clusterFile] = await hostsApart(targets, change, ofHosts);
  if (clusterFile) done.push("The hosts are too many for the box, so they are the cluster.");
  bring({ texts, clusterFile, lists, done: done.join(" ") });
}

export function download(name: string, ...parts: (string | Blob)[]): void {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
