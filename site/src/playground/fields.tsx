import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Editor, type Findings } from "../editor/editor";
import type { Completer } from "../editor/language";
import { type Engine, EngineDown } from "../engine/client";
import type { Answer } from "../engine/use-answer";
import { messageOf } from "../errors";
import type { Controls, Input, Position, TextName } from "../types";
import type { Actions } from "../views/actions";
import { textLabels } from "../views/format";
import { layouts } from "../views/layouts";
import { NumberField } from "./number-field";
import { siteHasCluster } from "./own-input";
import type { Edit, Replace } from "./state";

const hints: Record<TextName, string> = {
  job: "A bsub line, a #BSUB script, or a job’s id",
  hosts: "Paste bhosts -w, or drop a file",
  policy: "queues: [{name: short, run_limit: 48h}], or bqueues -l",
  workload: "job user project queue hosts time_left",
  changes: "close n[01-04], open n09, add x[01-08] like n01, or limit short 24",
};

/** What the editors of an input's texts have in common. */
export interface Editing {
  input: Input;
  edit: Edit;
  /** What the planner said of one text. */
  findings: (name: TextName) => Findings | undefined;
  /** Characters to point out. */
  pointed?: Position;
  /** Offers completions in the job. */
  complete: Completer;
}

export function TextField({ name, editing }: { name: TextName; editing: Editing }): VNode {
  const { input, edit, findings, pointed, complete } = editing;
  return (
    <Editor
      name={name}
      label={textLabels[name]}
      hint={name === "hosts" && siteHasCluster() ? "Leave this empty, or paste hosts to use instead" : hints[name]}
      value={input[name]}
      onChange={(text, pasted) => edit({ [name]: text }, pasted === undefined ? undefined : { name, text: pasted })}
      findings={findings(name)}
      pointed={pointed}
      complete={name === "job" ? complete : undefined}
    />
  );
}

function hasSize(span: string | undefined): boolean {
  return span === "ptile" || span === "block";
}

interface JobControlsProps {
  engine: Engine;
  job: string;
  answer?: Answer;
  replace: Replace;
  /** Asks the planner again, after it has failed. */
  retry: () => void;
}

/** Sets the count and the span by rewriting the text, which stays the one source of truth. */
export function JobControls({ engine, job, answer, replace, retry }: JobControlsProps): VNode {
  const given = answer?.assistance.controls;
  const [controls, setControls] = useState<Controls>(given ?? { min: 1, max: 1, span: "none", size: 0 });
  const latestJob = useRef("");
  latestJob.current = job;
  const [refusal, setRefusal] = useState<{ job: string; text: string }>();
  // The last ptile and the last block, for when the menu comes back to them.
  const sizes = useRef<Record<string, number>>({}).current;
  if (controls.size > 0 && hasSize(controls.span)) sizes[controls.span] = controls.size;
  useEffect(() => {
    if (given && answer?.input.job === latestJob.current) setControls(given);
  }, [given]);

  async function rewrite(wanted: Controls): Promise<void> {
    const before = latestJob.current;
    try {
      const adjusted = await engine.call("adjust", { job: before, controls: wanted });
      replace({ job: adjusted }, { done: "The job was rewritten.", field: "controls" });
    } catch (error) {
      if (error instanceof EngineDown) return retry();
      setControls(controls);
      setRefusal({ job: before, text: `The job is not changed. ${messageOf(error)}` });
    }
  }

  function set(change: Partial<Controls>): void {
    const size = sizes[change.span ?? controls.span] ?? (controls.size || Math.min(4, controls.max));
    const wanted = { ...controls, size, ...change };
    setControls(wanted);
    setRefusal(undefined);
    void rewrite(wanted);
  }

  // Only the planner can rewrite the text.
  const usable = given !== undefined && !answer?.fromBuild;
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
      <NumberField label="Up to" value={shown?.max} least={controls.min} set={(max) => set({ max })} />
      <label class="grow">
        Layout
        <select value={shown?.span ?? "other"} onChange={(event) => set({ span: event.currentTarget.value })}>
          {Object.entries(layouts).map(([value, { words, name }]) => (
            <option value={value}>{`${words} (${name})`}</option>
          ))}
          {(shown?.span ?? "other") === "other" && <option value="other">as written</option>}
        </select>
      </label>
      {hasSize(shown?.span) && (
        <NumberField
          label={controls.span === "ptile" ? "Per host" : "Block"}
          value={controls.size}
          set={(size) => set({ size })}
        />
      )}
      {refusal?.job === job && (
        <p class="control-problem" role="alert">
          {refusal.text}
        </p>
      )}
    </fieldset>
  );
}

interface SettingFieldsProps {
  /** The settings that someone chose. The answer has the others. */
  settings: Input["settings"];
  answer?: Answer;
  setSetting: Actions["setSetting"];
  replace: Replace;
}

export function SettingFields({ settings, answer, setSetting, replace }: SettingFieldsProps): VNode {
  const set = (name: string, value: string): void => setSetting(name, value, name);
  const { dialect, ...changed } = settings;
  return (
    <div class="settings">
      {answer?.loaded.settings.slice(1).map(({ name, about, values, list }) => {
        const value = settings[name] ?? answer.planned.result.request.settings[name] ?? "";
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
          replace({ settings: dialect ? { dialect } : {} }, { done: "The settings are the dialect’s again." })
        }
      >
        Back to the dialect’s defaults
      </button>
    </div>
  );
}
