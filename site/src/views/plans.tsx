import { Fragment, type VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Count, Exploration, Plan, Run, Step } from "../types";
import { ActionsContext, SpotlightContext, spotlighting } from "./actions";
import { count, number } from "./format";
import { HostName, shortener } from "./host-names";

/** The allowed counts, with those that fit now marked. One that does not fit says why when it is chosen. */
export function CountStrip({ counts, tasks, why }: Exploration): VNode {
  const interactive = useContext(ActionsContext) !== undefined;
  const invites = interactive && !why && counts.some((each) => !each.fits);
  return (
    <div class="strip">
      <span class="muted">Allowed counts</span>
      <Counts counts={counts} shown={tasks} />
      {invites && <span class="muted">Choose a ✕ to see why.</span>}
      <p class="count-why" aria-live="polite">
        {why && `No room for ${count(tasks, "task")} now. ${why}`}
      </p>
    </div>
  );
}

function Counts({ counts, shown }: { counts: Count[]; shown: number }): VNode {
  const actions = useContext(ActionsContext);
  return (
    <ul class="counts" aria-label="Allowed task counts">
      {counts.map(({ tasks, fits, after_gap, alternative }) => {
        const look = `count ${fits ? "count-fits" : "count-pends"} ${tasks === shown ? "count-shown" : ""}`;
        const label = (
          <>
            {number(tasks)}
            <span aria-hidden="true">{fits ? " ✓" : " ✕"}</span>
            <span class="visually-hidden">{fits ? " fits now" : " does not fit now"}</span>
            {alternative && <small> by alternative {alternative}</small>}
          </>
        );
        return (
          <Fragment key={tasks}>
            {after_gap && <li class="muted">…</li>}
            <li>
              {actions ? (
                <button
                  type="button"
                  class={look}
                  aria-pressed={tasks === shown}
                  onClick={() => actions.showCount(tasks)}
                >
                  {label}
                </button>
              ) : (
                <span class={look}>{label}</span>
              )}
            </li>
          </Fragment>
        );
      })}
    </ul>
  );
}

/** The allowed counts when there are no hosts to try them on. */
export function AllowedRuns({ runs }: { runs: Run[] }): VNode {
  const labels = runs.flatMap(({ from, to, step }) => {
    const length = (to - from) / step + 1;
    if (length > 12) return [from, from + step, from + 2 * step, "…", to];
    return Array.from({ length }, (_, i) => from + i * step);
  });
  return (
    <ul class="counts" aria-label="Allowed task counts">
      {labels.map((label) =>
        typeof label === "number" ? <li class="count">{number(label)}</li> : <li class="muted">{label}</li>,
      )}
    </ul>
  );
}

const mostParts = 8;

function outcomeOf(plan: Plan): string {
  if (plan.chosen) return "✓ chosen";
  if (plan.missed) return "fits, but not tried";
  return plan.fits ? "also fits" : "does not fit";
}

function PlanCard({ plan }: { plan: Plan }): VNode {
  const spotlight = useContext(SpotlightContext);
  const interactive = useContext(ActionsContext) !== undefined;
  const parts =
    plan.placement?.slice(0, mostParts) ?? plan.shape.slice(0, mostParts).map((tasks) => ({ host: undefined, tasks }));
  const shorten = shortener(parts.flatMap(({ host }) => host ?? []));
  return (
    <li
      class={`plan ${plan.chosen ? "plan-chosen" : ""} ${plan.fits ? "" : "plan-failed"}`}
      data-heuristic={plan.heuristic}
    >
      <p class="plan-head">
        <strong>{plan.heuristic}</strong> <span class="plan-standing">{outcomeOf(plan)}</span>
      </p>
      {parts.length > 0 && (
        <ul class="shape">
          {parts.map(({ host, tasks }) => (
            <li
              class={`part ${host !== undefined && host === spotlight.host ? "lit" : ""}`}
              tabIndex={interactive && plan.chosen ? 0 : undefined}
              {...spotlighting(spotlight, host)}
            >
              <b>{number(tasks)}</b> {host && <HostName name={host} shown={shorten(host)} />}
            </li>
          ))}
        </ul>
      )}
      {plan.shape.length > mostParts && <p class="muted">and {count(plan.shape.length - mostParts, "more host")}</p>}
      <p class="muted">{plan.text}</p>
    </li>
  );
}

export function PlanCards({ plans }: { plans: Plan[] }): VNode {
  return (
    <ul class="plans" aria-label="Plans">
      {plans.map((plan) => (
        <PlanCard plan={plan} />
      ))}
    </ul>
  );
}

export function Trace({ steps }: { steps: Step[] }): VNode {
  const spotlight = useContext(SpotlightContext);
  return (
    <ol class="trace">
      {steps.map(({ text, host }) => (
        <li class={host !== undefined && host === spotlight.host ? "lit" : ""} {...spotlighting(spotlight, host)}>
          {text}
        </li>
      ))}
    </ol>
  );
}
