import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Command, Dependence, Fix, Planned, Result } from "../types";
import { ActionsContext } from "./actions";
import { count, number } from "./format";
import { SomeNames } from "./host-names";
import { CopyButton, Meter } from "./parts";

/** Puts a fix in the job's text. For a job that the cluster has, that is only a trial. */
export function ApplyButton({ fix, name }: { fix: Fix; name: string }): VNode | null {
  const actions = useContext(ActionsContext);
  if (!actions) return null;
  return (
    <button
      type="button"
      class="primary"
      aria-label={`${fix.command ? "Try it:" : "Apply"} ${name}`}
      aria-disabled={actions.outdated}
      onClick={() => actions.setJob(fix.job, fix.text)}
    >
      {fix.command ? "Try it" : "Apply"}
    </button>
  );
}

export function Fixes({ fixes, noun }: { fixes: Fix[]; noun: string }): VNode {
  const interactive = useContext(ActionsContext) !== undefined;
  return (
    <ol class="offers">
      {fixes.map((fix, i) => (
        <li>
          <div>
            <p>{fix.text}</p>
            <code>{fix.change}</code>
          </div>
          {interactive && fix.command && <CopyButton label="Copy" text={() => fix.command ?? ""} />}
          <ApplyButton fix={fix} name={`${noun} ${i + 1}`} />
        </li>
      ))}
    </ol>
  );
}

export function NextCommands({ list }: { list: Command[] }): VNode {
  const interactive = useContext(ActionsContext) !== undefined;
  return (
    <ul class="offers">
      {list.map(({ command, text }) => (
        <li>
          <div>
            <code>{command}</code>
            <p class="muted">{text}</p>
          </div>
          {interactive && <CopyButton label="Copy" text={() => command} />}
        </li>
      ))}
    </ul>
  );
}

export function Dependences({ list }: { list: Dependence[] }): VNode {
  const actions = useContext(ActionsContext);
  return (
    <ul class="offers">
      {list.map(({ text, setting, value }) => (
        <li>
          <p>{text}</p>
          {actions ? (
            <button type="button" onClick={() => actions.setSetting(setting, value)}>
              Set {setting}={value}
            </button>
          ) : (
            <code>
              {setting}={value}
            </code>
          )}
        </li>
      ))}
    </ul>
  );
}

/** From all hosts down to the usable ones. Each bar is the hosts still in the running. */
export function Funnel({ result }: { result: Result }): VNode {
  const actions = useContext(ActionsContext);
  const groups = result.groups ?? [];
  const total = groups.reduce((sum, group) => sum + group.hosts.length, 0);
  let left = total;
  return (
    <>
      <ol class="funnel">
        <li>
          <Meter share={1} kind="left" />
          <p>{count(total, "host")} in all</p>
        </li>
        {groups.map((group) => {
          const usable = group.code === "usable";
          if (!usable) left -= group.hosts.length;
          return (
            <li data-group={group.code}>
              <Meter share={left / total} kind={usable ? "usable" : "left"} />
              <div>
                <p>
                  <strong>
                    {usable ? "= " : "− "}
                    {group.text}
                  </strong>
                </p>
                {(group.shortfalls ?? [{ hosts: group.hosts, text: "" }]).map(({ hosts, text }) => (
                  <p class="muted">
                    <SomeNames names={hosts} after={text && `: ${text}`} />
                  </p>
                ))}
                {group.lsf && <LSFWording text={group.lsf} />}
              </div>
            </li>
          );
        })}
      </ol>
      {result.reason?.lsf && !result.cluster_reasons && !groups.some((group) => group.lsf === result.reason?.lsf) && (
        <LSFWording text={result.reason.lsf} />
      )}
      {result.clauses && (
        <ul class="clauses">
          {result.clauses.map((clause) => (
            <li>
              By itself,{" "}
              {actions && clause.line ? (
                <button type="button" class="plain" onClick={() => actions.point({ ...clause })}>
                  <code>{clause.text}</code>
                </button>
              ) : (
                <code>{clause.text}</code>
              )}{" "}
              admits {number(clause.admits)} of {count(clause.of, "host")}.
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

function LSFWording({ text }: { text: string }): VNode {
  return (
    <p class="lsf">
      <span>LSF would say</span> <samp>{text}</samp>
    </p>
  );
}

export function FreeUp({ result, releases }: Planned): VNode {
  const unlisted = (result.free_up?.length ?? 0) - releases.length;
  return (
    <>
      <p>{result.free_up_text}</p>
      <ul class="releases">
        {releases.map(({ host, text }) => (
          <li>
            <span class="names">{host}</span>: {text}
          </li>
        ))}
        {unlisted > 0 && <li>and {count(unlisted, "more host")}</li>}
      </ul>
    </>
  );
}
