import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Exploration, Planned, Result } from "../types";
import { SpotlightContext } from "./actions";
import { FindHost } from "./find-host";
import { count } from "./format";
import { HostPicture } from "./hosts";
import { CopyButton, Fold } from "./parts";
import { Dependences, Fixes, FreeUp, Funnel, NextCommands } from "./pend";
import { AllowedRuns, CountStrip, PlanCards, Trace } from "./plans";
import { EffectiveRequest, Limits, ProjectTree } from "./policy";
import { LaterRemarks, Remarks, sortRemarks } from "./remarks";
import { SpanComparison } from "./spans";
import { hasWait, WaitDetails } from "./wait";

interface Props {
  planned: Planned;
  exploration?: Exploration;
  /** In the manual, less is unfolded and the rarer parts are left to the playground. */
  brief?: boolean;
}

function hostsTitle(result: Result, { rows }: Exploration): string {
  if (!rows.some((row) => row.taken)) return "Hosts";
  return result.room ? "What the hosts alone would give" : "Placement";
}

/** All that stands under the verdict, the most useful first. */
export function Details({ planned, exploration, brief = false }: Props): VNode {
  const [host, setHost] = useState<string>();
  const { result } = planned;
  const remarks = sortRemarks(result);
  const pends = result.verdict === "pends";
  const explored = pends || result.verdict === "fits" ? exploration : undefined;
  const ownTasks = result.tasks ?? result.allowed?.[0]?.from;
  const showsOtherCount = explored !== undefined && explored.plans.length > 0 && explored.tasks !== ownTasks;
  const plans = showsOtherCount ? explored.plans : result.plans;
  const placement = plans?.find((plan) => plan.chosen)?.placement;
  const inherits = result.request.sections?.some((section) => section.levels.join() !== "job") ?? false;
  const shares = ["project-share", "project-pool", "member-quota"].includes(result.reason?.code ?? "");
  const limited = result.limits?.some((limit) => limit.binds) ?? false;
  // Where the hosts are not the cause, they are shown only on request.
  const aboutHosts = !pends || (result.groups?.some((group) => group.bears) ?? false);
  const depends = result.depends && (
    <Fold key="depends" name="depends" title="This depends on your site" open>
      <Dependences list={result.depends} />
    </Fold>
  );
  const differ = new Set(plans?.map((plan) => plan.shape.join())).size > 1;
  return (
    <SpotlightContext.Provider value={{ host, set: setHost }}>
      <Remarks list={remarks.errors} />
      {result.fixes && (
        <Fold
          key="fixes"
          name="fixes"
          title={pends ? "Changes that fit now" : "Changes that are accepted"}
          note="each was planned again"
          open={!brief}
        >
          <Fixes fixes={result.fixes} />
        </Fold>
      )}
      {result.later_fixes && (
        <Fold
          key="later"
          name="later"
          title={result.outlook === "never" ? "Changes that can start later" : "Changes that start sooner"}
          note="none fits now"
          open={!brief}
        >
          <Fixes fixes={result.later_fixes} noun="later change" />
        </Fold>
      )}
      {hasWait(result) && (
        <Fold key="wait" name="wait" title="What it waits for" note="an estimate, not a promise" open>
          <WaitDetails {...planned} />
        </Fold>
      )}
      {result.limits && (
        <Fold key={`limits ${limited}`} name="limits" title="Limits" note="use against amount" open={limited || !pends}>
          <Limits limits={result.limits} />
        </Fold>
      )}
      {result.next && (
        <Fold key="next" name="next" title="What to run next" open={!brief || !result.fixes}>
          <NextCommands list={result.next} />
        </Fold>
      )}
      {result.verdict !== "fits" && depends}
      {result.projects && (
        <Fold
          key={`projects ${shares}`}
          name="projects"
          title="Projects"
          note="use against share"
          open={shares || (brief && !pends)}
        >
          <ProjectTree projects={result.projects} />
        </Fold>
      )}
      {result.verdict === "accepted" && result.allowed && (
        <Fold key="allowed" title="Allowed counts" open>
          <AllowedRuns runs={result.allowed} />
        </Fold>
      )}
      {explored && explored.rows.length > 0 && (
        <Fold
          key={`hosts ${aboutHosts}`}
          name="hosts"
          title={hostsTitle(result, explored)}
          note={`for ${count(explored.tasks, "task")}`}
          open={aboutHosts || result.agreement === "differs"}
        >
          {!result.room && explored.counts.length > (brief ? 1 : 0) && (
            <div class="strip">
              <span class="muted">Allowed counts</span>
              <CountStrip counts={explored.counts} shown={explored.tasks} />
            </div>
          )}
          <HostPicture rows={explored.rows} />
          {!brief && placement && (
            <p class="row">
              <CopyButton
                label="Copy the placement"
                text={() => placement.map(({ host, tasks }) => `${host} ${tasks}\n`).join("")}
              />
            </p>
          )}
        </Fold>
      )}
      {!brief && explored && explored.rows.length > 0 && <FindHost key="find" result={result} />}
      {result.verdict === "fits" && depends}
      {result.groups && (
        <Fold key={`funnel ${aboutHosts}`} name="funnel" title="Every host accounted for" open={!brief && aboutHosts}>
          <Funnel result={result} />
        </Fold>
      )}
      {result.free_up_text && (
        <Fold key="free" name="free" title="What to free" open={!brief}>
          <FreeUp {...planned} />
        </Fold>
      )}
      {result.alternatives && (
        <Fold key="alternatives" title="Alternatives that do not fit" open>
          {result.alternatives.map(({ resreq, reason }) => (
            <p>
              <code>{resreq}</code>: {reason.text}.
            </p>
          ))}
        </Fold>
      )}
      {plans && (
        <Fold
          key={`plans ${pends}`}
          name="plans"
          title="Plans"
          note="in the order tried"
          open={result.reason?.code === "heuristic" || (!pends && (!brief || differ))}
        >
          <PlanCards plans={plans} />
        </Fold>
      )}
      {!brief && result.verdict !== "invalid" && exploration && exploration.spans.length > 0 && (
        <Fold key="spans" name="spans" title="Compare spans" note="this job under other layouts">
          <SpanComparison options={exploration.spans} />
        </Fold>
      )}
      {result.request.project && (inherits || (!brief && (result.request.resreq || result.request.queue))) && (
        <Fold key={`request ${inherits}`} name="request" title="The effective request" open={inherits}>
          <EffectiveRequest request={result.request} />
        </Fold>
      )}
      {!brief && result.trace && (
        <Fold key="trace" name="trace" title="Decision trace">
          <Trace steps={explored?.trace.length ? explored.trace : result.trace} />
        </Fold>
      )}
      <LaterRemarks {...remarks} />
    </SpotlightContext.Provider>
  );
}
