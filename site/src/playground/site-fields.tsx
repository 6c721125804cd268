import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Input } from "../types";
import { Fold } from "../views/parts";
import { type Editing, TextField } from "./fields";
import type { Replace } from "./state";

export function WhatIf({ editing, replace }: { editing: Editing; replace: Replace }): VNode {
  const inUse = editing.input.changes !== "";
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (inUse) panel.current?.closest("details")?.setAttribute("open", "");
  }, [inUse]);
  return (
    <Fold name="changes" title="What if" note={inUse ? "the cluster is changed" : "close or add hosts, or set a limit"}>
      <div ref={panel} class="stack">
        <p class="muted">
          One change a line. For maintenance: <code>close rack7 from 2026-03-04 08:00 for 8h</code>. See{" "}
          <a href="manual/triage/#what-if">what can be changed</a>.
        </p>
        <TextField editing={editing} name="changes" />
        <p>
          <button
            type="button"
            disabled={!inUse}
            onClick={() => replace({ changes: "" }, { done: "The changes are removed." })}
          >
            Remove the changes
          </button>
        </p>
      </div>
    </Fold>
  );
}

export function PolicyFields({ editing }: { editing: Editing }): VNode {
  const { input, edit } = editing;
  const inUse = input.policy !== "" || input.workload !== "";
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (inUse) panel.current?.closest("details")?.setAttribute("open", "");
  }, [inUse]);
  return (
    <Fold name="policy" title="Site policy and running jobs" note={inUse ? "in use" : "optional"}>
      <div ref={panel} class="stack">
        <p class="muted">
          <strong>Policy.</strong> Queues, limits and project shares, as YAML or the output of <code>bqueues -l</code>,{" "}
          <code>busers</code> and the like. See <a href="manual/policy/">the policy page</a>.
        </p>
        <TextField editing={editing} name="policy" />
        <p class="muted">
          <strong>Workload.</strong> Who holds what now, and for how long.
        </p>
        <TextField editing={editing} name="workload" />
        <label class="inline">
          Submitted by
          <input
            type="text"
            value={input.user}
            spellcheck={false}
            onInput={(event) => edit({ user: event.currentTarget.value })}
          />
        </label>
        <label class="inline">
          Job id
          <input
            type="text"
            value={input.job_id}
            spellcheck={false}
            placeholder="one of those that bjobs lists"
            onInput={(event) => edit({ job_id: event.currentTarget.value })}
          />
        </label>
      </div>
    </Fold>
  );
}

export function NowField({ editing: { input, edit } }: { editing: Editing }): VNode {
  return (
    <div>
      <label class="inline">
        Now
        <input
          type="text"
          value={input.now}
          spellcheck={false}
          placeholder="2026-03-02 10:00"
          aria-describedby="now-meaning"
          onInput={(event) => edit({ now: event.currentTarget.value })}
        />
      </label>
      <p id="now-meaning" class="muted">
        The time at the site. Left empty, it is that of the capture, or of <code>date</code> in the paste.
      </p>
    </div>
  );
}

interface SettingsFoldProps {
  input: Input;
  /** True while it is not known which of a link's settings differ from the defaults. */
  readingLink: boolean;
  children: ComponentChildren;
}

/** Folds the settings' fields away, under a note of which were changed. */
export function SettingsFold({ input, readingLink, children }: SettingsFoldProps): VNode {
  const changed = Object.keys(input.settings).filter((name) => name !== "dialect");
  if (input.now) changed.unshift("now");
  const note = changed.length > 0 ? `changed: ${changed.join(", ")}` : "the dialect’s defaults";
  return (
    <Fold name="settings" title="Settings" note={readingLink ? undefined : note}>
      {children}
    </Fold>
  );
}
