// The sections of an answer on one job, and the tab that each belongs under.

import type { ComponentChildren, VNode } from "preact";
import type { Exploration, Plan, Planned, Result } from "../types";
import { count } from "./format";
import { HostPicture } from "./hosts";
import { CopyButton } from "./parts";
import { Dependences, Fixes, FreeUp, Funnel, NextCommands } from "./pend";
import { AllowedRuns, CountStrip, PlanCards, Trace } from "./plans";
import { EffectiveRequest, Limits, ProjectTree } from "./policy";
import { SpanComparison } from "./spans";
import { hasWait, WaitDetails } from "./wait";

export type TabName = "plans" | "changes" | "hosts" | "limits" | "notes";

export interface Section {
  name: string;
  tab: TabName;
  title: string;
  note?: string;
  /** How the manual shows it. Without this, it is left to the playground. */
  inManual?: "open" | "folded";
  body: ComponentChildren;
}

export interface Subject {
  planned: Planned;
  exploration?: Exploration;
  /** Set in the manual, which shows less. */
  brief?: boolean;
}

/** A section, or a falsy value where the answer lacks it. */
type Maybe = Section | false | "" | undefined;

function openIf(condition: boolean | undefined): Section["inManual"] {
  return condition ? "open" : "folded";
}

/** The exploration lags behind the result, so after an error it may be that of the last job. */
function exploredOf({ planned, exploration }: Subject): Exploration | undefined {
  return ["fits", "pends"].includes(planned.result.verdict) ? exploration : undefined;
}

/** The plans for the count that is shown. */
function plansOf(subject: Subject): Plan[] | undefined {
  const { result } = subject.planned;
  const explored = exploredOf(subject);
  const ownTasks = result.tasks ?? result.allowed?.[0]?.from;
  return explored && explored.plans.length > 0 && explored.tasks !== ownTasks ? explored.plans : result.plans;
}

function changeSections({ planned }: Subject): Maybe[] {
  const { result } = planned;
  const inVerdict = result.brief?.changes?.map(({ command }) => command) ?? [];
  const next = result.next?.filter(({ command }) => !inVerdict.includes(command)) ?? [];
  return [
    result.fixes && {
      name: "fixes",
      tab: "changes",
      title: result.verdict === "pends" ? "Changes that fit now" : "Changes to try",
      note: "each was planned again",
      inManual: "folded",
      body: <Fixes fixes={result.fixes} noun="change" />,
    },
    result.later_fixes && {
      name: "later",
      tab: "changes",
      title: result.outlook === "never" ? "Changes that can start later" : "Changes that start sooner",
      note: "none fits now",
      inManual: "folded",
      body: <Fixes fixes={result.later_fixes} noun="later change" />,
    },
    next.length > 0 && {
      name: "next",
      tab: "changes",
      title: "What to run next",
      inManual: openIf(!result.fixes),
      body: <NextCommands list={next} />,
    },
  ];
}

function limitSections({ planned }: Subject): Maybe[] {
  const { result } = planned;
  const pends = result.verdict === "pends";
  const shares = ["project-share", "project-pool", "member-quota"].includes(result.reason?.code ?? "");
  return [
    hasWait(result) && {
      name: "wait",
      tab: "limits",
      title: "What it waits for",
      note: "an estimate, not a promise",
      inManual: "open",
      body: <WaitDetails {...planned} />,
    },
    result.limits && {
      name: "limits",
      tab: "limits",
      title: "Limits",
      note: "use against amount",
      inManual: openIf(!pends || result.limits.some((limit) => limit.binds)),
      body: <Limits limits={result.limits} />,
    },
    result.projects && {
      name: "projects",
      tab: "limits",
      title: "Projects",
      note: "use against share",
      inManual: openIf(shares || !pends),
      body: <ProjectTree projects={result.projects} />,
    },
  ];
}

function hostsTitle(result: Result, { rows }: Exploration): string {
  if (!rows.some((row) => row.taken)) return "Hosts";
  return result.room ? "What the hosts alone would give" : "Placement";
}

function HostsWithCounts({ subject, explored }: { subject: Subject; explored: Exploration }): VNode {
  const { planned, brief } = subject;
  const placement = plansOf(subject)?.find((plan) => plan.chosen)?.placement;
  return (
    <>
      {!planned.result.room && explored.counts.length > 1 && <CountStrip {...explored} />}
      <HostPicture rows={explored.rows}>
        {!brief && placement && (
          <CopyButton
            label="Copy the placement"
            text={() => placement.map(({ host, tasks }) => `${host} ${tasks}\n`).join("")}
          />
        )}
      </HostPicture>
    </>
  );
}

function hostSections(subject: Subject): Maybe[] {
  const { result } = subject.planned;
  const explored = exploredOf(subject);
  const aboutHosts = result.verdict === "fits" || result.groups?.some((group) => group.bears);
  return [
    explored &&
      explored.rows.length > 0 && {
        name: "hosts",
        tab: "hosts",
        title: hostsTitle(result, explored),
        note: `for ${count(explored.tasks, "task")}`,
        inManual: openIf(result.brief?.picture === "hosts" || aboutHosts),
        body: <HostsWithCounts subject={subject} explored={explored} />,
      },
    result.groups && {
      name: "funnel",
      tab: "hosts",
      title: "Every host accounted for",
      inManual: "folded",
      body: <Funnel result={result} />,
    },
    result.free_up_text && {
      name: "free",
      tab: "hosts",
      title: "What to free",
      inManual: "folded",
      body: <FreeUp {...subject.planned} />,
    },
  ];
}

function planSections(subject: Subject): Maybe[] {
  const { result } = subject.planned;
  const plans = plansOf(subject);
  const differ = new Set(plans?.map((plan) => plan.shape.join())).size > 1;
  const spans = result.verdict === "invalid" ? [] : (subject.exploration?.spans ?? []);
  return [
    result.verdict === "accepted" &&
      result.allowed && {
        name: "allowed",
        tab: "plans",
        title: "Allowed counts",
        inManual: "open",
        body: <AllowedRuns runs={result.allowed} />,
      },
    result.alternatives && {
      name: "alternatives",
      tab: "plans",
      title: "Alternatives that do not fit",
      inManual: "open",
      body: result.alternatives.map(({ resreq, reason }) => (
        <p>
          <code>{resreq}</code>: {reason.text}.
        </p>
      )),
    },
    plans && {
      name: "plans",
      tab: "plans",
      title: "Plans",
      note: "in the order tried",
      inManual: openIf(result.reason?.code === "heuristic" || (result.verdict !== "pends" && differ)),
      body: <PlanCards plans={plans} />,
    },
    spans.length > 0 && {
      name: "spans",
      tab: "plans",
      title: "Compare spans",
      note: "this job under other layouts",
      body: <SpanComparison options={spans} />,
    },
  ];
}

function noteSections(subject: Subject): Maybe[] {
  const { depends, request, trace } = subject.planned.result;
  const explored = exploredOf(subject);
  const inherits = request.sections?.some((section) => section.levels.join() !== "job") ?? false;
  const hasRequest = request.project && (inherits || Boolean(request.resreq) || Boolean(request.queue));
  return [
    depends && {
      name: "depends",
      tab: "notes",
      title: "This depends on your site",
      inManual: "open",
      body: <Dependences list={depends} />,
    },
    hasRequest && {
      name: "request",
      tab: "notes",
      title: "The effective request",
      inManual: inherits ? "open" : undefined,
      body: <EffectiveRequest request={request} />,
    },
    trace && {
      name: "trace",
      tab: "notes",
      title: "Decision trace",
      body: <Trace steps={explored?.trace.length ? explored.trace : trace} />,
    },
  ];
}

/** The sections that an answer has, the most useful first. */
export function sectionsOf(subject: Subject): Section[] {
  return [changeSections, limitSections, hostSections, planSections, noteSections]
    .flatMap((list) => list(subject))
    .filter((section): section is Section => Boolean(section));
}
