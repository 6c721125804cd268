import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../errors";
import { count } from "../views/format";
import { Dialog } from "./dialog";
import { type Draft, forget, recentDrafts } from "./drafts";
import { behindText, openDraft } from "./opening";
import type { OpenWork } from "./state";

function titleOf({ contents: { input } }: Draft): string {
  return input.job.slice(0, 400).trim().replace(/\s+/g, " ").slice(0, 100) || "No job";
}

function originOf({ stamp: { opened, edited } }: Draft): string {
  if (!opened) return "Your own";
  return edited ? "Opened, then edited" : "Opened";
}

function describe(draft: Draft): string {
  const { input, clusterFile } = draft.contents;
  const { saved } = draft.stamp;
  const lines = input.hosts.trim();
  const hosts = lines ? `${count(lines.split("\n").length, "line")} of hosts` : (clusterFile?.name ?? "no hosts");
  const when = saved > 0 && new Date(saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return [originOf(draft), hosts, when].filter(Boolean).join(" · ");
}

export function Recent({ openWork, close }: { openWork: OpenWork; close: () => void }): VNode {
  const [drafts, setDrafts] = useState<Draft[]>();
  const [problem, setProblem] = useState<string>();
  const fail = (error: unknown): void => setProblem(`The browser’s storage failed: ${messageOf(error)}.`);
  useEffect(() => void recentDrafts().then(setDrafts, fail), []);
  function choose(draft: Draft): void {
    close();
    openWork(openDraft(draft), draft.behind ? behindText : "Went back to earlier work.");
  }
  function remove(draft: Draft): void {
    forget(draft.stamp).then(recentDrafts).then(setDrafts, fail);
  }
  return (
    <Dialog title="Recent work" close={close}>
      <p class="muted">
        What you type is saved in this browser. A link or an example that you open is saved apart from your own work.
      </p>
      {problem && <p role="alert">{problem}</p>}
      {drafts?.length === 0 && <p>Nothing is saved yet.</p>}
      <ul class="recent">
        {drafts?.map((draft) => (
          <li key={draft.stamp.key}>
            <button type="button" onClick={() => choose(draft)}>
              <span class="names">{titleOf(draft)}</span> <span class="muted">{describe(draft)}</span>
            </button>
            <button type="button" class="plain" onClick={() => remove(draft)}>
              Forget<span class="visually-hidden"> {titleOf(draft)}</span>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
