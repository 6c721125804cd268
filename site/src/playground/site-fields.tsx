import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Fold } from "../views/parts";
import { SettingFields, TextField } from "./fields";
import type { Workbench } from "./use-workbench";

function WhatIf({ bench }: { bench: Workbench }): VNode {
  const inUse = bench.input.changes !== "";
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (inUse) panel.current?.closest("details")?.setAttribute("open", "");
  }, [inUse]);
  return (
    <Fold name="changes" title="What if" note={inUse ? "the cluster is changed" : "close or add hosts, or set a limit"}>
      <div ref={panel} class="stack">
        <p class="muted">
          One change a line. See <a href="manual/triage/#what-if">what can be changed</a>.
        </p>
        <TextField bench={bench} name="changes" />
        <p>
          <button
            type="button"
            disabled={!inUse}
            onClick={() => bench.replace({ changes: "" }, { done: "The changes are removed." })}
          >
            Remove the changes
          </button>
        </p>
      </div>
    </Fold>
  );
}

export function SiteFields({ bench }: { bench: Workbench }): VNode {
  const { input } = bench;
  const inUse = input.policy !== "" || input.workload !== "";
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (inUse) panel.current?.closest("details")?.setAttribute("open", "");
  }, [inUse]);
  const changed = Object.keys(input.settings).filter((name) => name !== "dialect");
  const settingsNote = changed.length > 0 ? `changed: ${changed.join(", ")}` : "the dialect’s defaults";
  return (
    <div class="panel-site">
      <Fold name="policy" title="Site policy and running jobs" note={inUse ? "in use" : "optional"}>
        <div ref={panel} class="stack">
          <p class="muted">
            <strong>Policy.</strong> Queues, limits and project shares, as YAML or the output of <code>bqueues -l</code>
            , <code>busers</code> and the like. See <a href="manual/policy/">the policy page</a>.
          </p>
          <TextField bench={bench} name="policy" />
          <p class="muted">
            <strong>Workload.</strong> Who holds what now, and for how long.
          </p>
          <TextField bench={bench} name="workload" />
          <label class="inline">
            Submitted by
            <input
              type="text"
              value={input.user}
              spellcheck={false}
              onInput={(event) => bench.edit({ user: event.currentTarget.value })}
            />
          </label>
          <label class="inline">
            Job id
            <input
              type="text"
              value={input.job_id}
              spellcheck={false}
              placeholder="one of those that bjobs lists"
              onInput={(event) => bench.edit({ job_id: event.currentTarget.value })}
            />
          </label>
        </div>
      </Fold>
      <WhatIf bench={bench} />
      <Fold name="settings" title="Settings" note={bench.readingLink ? undefined : settingsNote}>
        <SettingFields bench={bench} />
      </Fold>
    </div>
  );
}
