import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Editor } from "../editor/editor";
import type { Controls, TextName } from "../types";
import { textLabels } from "../views/format";
import { siteHasCluster } from "./own-input";
import type { Workbench } from "./use-workbench";

const hints: Record<TextName, string> = {
  job: "bsub -n 4,16 -R 'span[ptile=4] rusage[mem=2G]'",
  hosts: "Paste bhosts -w, or drop a file",
  policy: "queues: [{name: short, run_limit: 48h}], or bqueues -l",
  workload: "job user project queue hosts time_left",
  changes: "close n[01-04], open n09, add x[01-08] like n01, or limit short 24",
};

export function TextField({ bench, name }: { bench: Workbench; name: TextName }): VNode {
  return (
    <Editor
      name={name}
      label={textLabels[name]}
      hint={name === "hosts" && siteHasCluster() ? "Leave this empty, or paste hosts to use instead" : hints[name]}
      value={bench.input[name]}
      onChange={(text) => bench.edit({ [name]: text })}
      findings={bench.findings(name)}
      pointed={bench.pointed}
      complete={name === "job" ? bench.complete : undefined}
    />
  );
}

/** Keeps what is being typed while it has the focus, as the text answers a moment later. */
function NumberField({ label, value, set }: { label: string; value?: number; set: (value: number) => void }): VNode {
  const [typed, setTyped] = useState<string>();
  return (
    <label>
      {label}
      <input
        type="number"
        min={1}
        max={1e9}
        value={typed ?? value ?? ""}
        onBlur={() => setTyped(undefined)}
        onInput={({ currentTarget }) => {
          setTyped(currentTarget.value);
          if (currentTarget.value !== "" && currentTarget.validity.valid) set(currentTarget.valueAsNumber);
        }}
      />
    </label>
  );
}

const spans = {
  none: "any split",
  "one-host": "one host",
  ptile: "equal parts",
  block: "in blocks",
  stripe: "spread widely",
};

/** Sets the count and the span by rewriting the text, which stays the one source of truth. */
export function JobControls({ bench }: { bench: Workbench }): VNode {
  const given = bench.answer?.assistance.controls;
  const [controls, setControls] = useState<Controls>(given ?? { min: 1, max: 1, span: "none", size: 0 });
  const job = useRef("");
  job.current = bench.input.job;
  useEffect(() => {
    if (given && bench.answer?.input.job === job.current) setControls(given);
  }, [given]);

  function set(change: Partial<Controls>): void {
    const wanted = { ...controls, size: controls.size || Math.min(4, controls.max), ...change };
    setControls(wanted);
    bench.engine
      .call("adjust", { job: job.current, controls: wanted })
      .then(
        (adjusted) => bench.replace({ job: adjusted }, { done: "The job was rewritten.", field: "controls" }),
        bench.retry,
      );
  }

  // Only the planner can rewrite the text.
  const usable = given !== undefined && !bench.answer?.fromBuild;
  // Where the controls cannot apply, they show nothing rather than another job's values.
  const shown = given && controls;
  const exact = controls.min === controls.max;
  return (
    <fieldset class="controls" disabled={!usable}>
      <legend class="visually-hidden">Task count and layout</legend>
      <NumberField
        label="Tasks"
        value={shown?.min}
        set={(min) => set({ min, max: exact ? min : Math.max(min, controls.max) })}
      />
      <NumberField label="Up to" value={shown?.max} set={(max) => max >= controls.min && set({ max })} />
      <label class="grow">
        Layout
        <select value={shown?.span ?? "other"} onChange={(event) => set({ span: event.currentTarget.value })}>
          {Object.entries(spans).map(([value, label]) => (
            <option value={value}>{label}</option>
          ))}
          {(shown?.span ?? "other") === "other" && <option value="other">as written</option>}
        </select>
      </label>
      {(shown?.span === "ptile" || shown?.span === "block") && (
        <NumberField
          label={controls.span === "ptile" ? "Per host" : "Block"}
          value={controls.size}
          set={(size) => set({ size })}
        />
      )}
    </fieldset>
  );
}

export function SettingFields({ bench }: { bench: Workbench }): VNode {
  const { answer, input, actions } = bench;
  const set = (name: string, value: string): void => actions.setSetting(name, value, name);
  const { dialect, ...changed } = input.settings;
  return (
    <div class="settings">
      {answer?.loaded.settings.slice(1).map(({ name, about, values, list }) => {
        const value = input.settings[name] ?? answer.planned.result.request.settings[name] ?? "";
        return (
          <div class="setting">
            <label for={name}>
              <code>{name}</code>
            </label>
            {values && !list ? (
              <select
                id={name}
                aria-describedby={`${name}-about`}
                value={value}
                onChange={(event) => set(name, event.currentTarget.value)}
              >
                {values.map((each) => (
                  <option>{each}</option>
                ))}
              </select>
            ) : (
              <input
                id={name}
                aria-describedby={`${name}-about`}
                type="text"
                value={value}
                spellcheck={false}
                onInput={(event) => set(name, event.currentTarget.value)}
              />
            )}
            <span id={`${name}-about`} class="muted">
              {about}
            </span>
          </div>
        );
      })}
      <button
        type="button"
        disabled={Object.keys(changed).length === 0}
        onClick={() =>
          bench.replace({ settings: dialect ? { dialect } : {} }, { done: "The settings are the dialect’s again." })
        }
      >
        Back to the dialect’s defaults
      </button>
    </div>
  );
}
