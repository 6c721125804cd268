import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { count } from "../views/format";
import { Dialog } from "./dialog";
import { type Draft, forget, recentDrafts } from "./drafts";
import { behindText, openDraft } from "./keeping";
import type { OpenWork } from "./state";

function titleOf({ input }: Draft): string {
  return input.job.slice(0, 400).trim().replace(/\s+/g, " ").slice(0, 100) || "No job";
}

function describe({ input, opened, saved }: Draft): string {
  const hosts =
    input.hosts.trim() === "" ? "no hosts" : `${count(input.hosts.trim().split("\n").length, "line")} of hosts`;
  const when = saved > 0 && new Date(saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return [opened ? "Opened, then edited" : "Your own", hosts, when].filter(Boolean).join(" · ");
}

export function Recent({ openWork, close }: { openWork: OpenWork; close: () => void }): VNode {
  const [drafts, setDrafts] = useState(recentDrafts);
  function choose(draft: Draft): void {
    close();
    openWork(openDraft(draft), draft.behind ? behindText : "Went back to earlier work.");
  }
  function remove(draft: Draft): void {
    forget(draft);
    setDrafts(recentDrafts());
  }
  return (
    <Dialog title="Recent work" close={close}>
      <p class="muted">
        What you type is saved in this browser. A link or an example that you edit is saved apart from your own work.
      </p>
      {drafts.length === 0 && <p>Nothing is saved yet.</p>}
      <ul class="recent">
        {drafts.map((draft) => (
          <li key={draft.key}>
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
