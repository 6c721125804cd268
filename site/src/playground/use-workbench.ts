import { useEffect, useState } from "preact/hooks";
import { useAvailable } from "../available/use-available";
import { hasJob, useChoosing } from "../available/use-choosing";
import type { Engine } from "../engine/client";
import { type Answer, useAnswer } from "../engine/use-answer";
import { useRun } from "../engine/use-run";
import { useTimes } from "../engine/use-times";
import { replaceAt } from "../input";
import type { Forecasted, TextName, View } from "../types";
import { type Actions, useSingleClicks } from "../views/actions";
import type { Editing } from "./fields";
import type { Inquiry } from "./outcome";
import { withOverridesOnly } from "./overrides";
import {
  backInTriage,
  opened,
  type OpenWork,
  type Replace,
  type Start,
  started,
  type State,
  stepped,
  typed,
  undone,
  withChange,
  withRowOpen,
  withSetting,
} from "./state";
import type { Clusters } from "./use-cluster";
import { useTriage } from "./use-triage";

/** An input being worked on, with its answer. The playground and the manual's live examples share it. */
export interface Workbench extends State {
  inquiry: Inquiry;
  editing: Editing;
  actions: Actions;
  replace: Replace;
  openWork: OpenWork;
  revert: () => void;
  setView: (view: View) => void;
  /** Shows one job of the triage, and goes back from it. */
  openRow: (id: string) => void;
  backToTriage: () => void;
  retry: () => void;
  /** True until the planner has said which of a link's settings differ from the defaults. */
  readingLink: boolean;
}

export function useWorkbench(engine: Engine, start: Start, site?: Clusters): Workbench {
  const [state, setState] = useState(started(start));
  const { input, view } = state;
  useSingleClicks();

  const cluster = site?.file?.contents;

  // A link's texts show at once. They are planned when its settings are cut down, so that the table is read only once.
  const readingLink = input.settings === state.linkSettings;
  async function readLink(): Promise<void> {
    // If the planner does not load, the link still opens, and the page says why there is no answer.
    const { settings } = await engine
      .use(cluster)
      .then(() => withOverridesOnly(engine, input))
      .catch(() => input);
    setState((now) => {
      if (now.input.settings !== input.settings) return now;
      return { ...now, input: { ...now.input, settings }, linkSettings: undefined };
    });
  }
  useEffect(() => {
    if (readingLink && !site?.loading) void readLink();
  }, [readingLink, input.settings, site?.loading]);

  const ready = !readingLink && !site?.loading;
  const asked = ready ? input : undefined;
  const { answer: untimed, trouble, retry } = useAnswer(engine, asked, state.tasks, cluster);
  const { answer: live, timing } = useTimes(untimed, input, view === "plan" && ready, cluster);
  // The job id picks a job for the plan, and is nothing to the other views.
  const ofAllJobs = { ...input, job_id: "" };
  const forecasting = useRun(forecast, ofAllJobs, view === "forecast" && ready, cluster);
  const triaging = useTriage(ofAllJobs, view === "triage" && ready, cluster);
  const offering = useAvailable(input, view === "available" && ready, cluster);
  const run = { plan: undefined, forecast: forecasting, triage: triaging, available: offering }[view];
  // The build's answer stands for its own input alone: the first edit takes it away.
  const built = start.answer?.input === input ? start.answer : undefined;
  const answer = built && !live?.exploration ? built : live;

  const replace: Replace = (change, step) => setState((now) => stepped(now, change, step));
  const setView = (next: View): void => setState((now) => ({ ...now, view: next, beforeRow: undefined }));
  const openedWithoutJob = site !== undefined && state.work === start.work && !hasJob(start.input);
  const choose = useChoosing(engine, { input, view, cluster, openedWithoutJob, replace, setView, retry });
  // An offer is about the text that it was made for.
  const ofRun = {
    plan: undefined,
    forecast: forecasting.answer?.forecast.diagnostics,
    triage: triaging.answer?.triage.diagnostics,
    available: offering.answer?.result.diagnostics,
  }[view];
  const said = ofRun
    ? { input: run?.input, diagnostics: ofRun }
    : { input: answer?.input, diagnostics: answer?.planned.result.diagnostics };

  const actions: Actions = {
    setJob: (job, done) =>
      setState((now) => ({ ...stepped(now, { job }, { done }), pastedJob: now.pastedJob ?? now.input.job })),
    setSetting: (name, value, field) => setState((now) => withSetting(now, name, value, field)),
    mend: (diagnostic) => {
      const name = diagnostic.input as TextName;
      if (said.input?.[name] !== input[name]) return;
      const mended = replaceAt(input[name], diagnostic, diagnostic.replacement ?? "");
      replace({ [name]: mended }, { done: "The text was mended." });
    },
    change: (line) => setState((now) => withChange(now, line)),
    point: (pointed) => setState((now) => ({ ...now, pointed })),
    showCount: (tasks) => setState((now) => ({ ...now, tasks })),
    findHost: async (name) => {
      const [, found] = await Promise.all([
        engine.load(input, cluster),
        engine.call("findHost", { job: input.job, name }),
      ]);
      return found;
    },
  };

  const inquiry: Inquiry = {
    input,
    view,
    onCluster: cluster !== undefined && !/\S/.test(input.hosts) && (!answer || says(answer, "cluster")),
    awaitsCluster: site?.loading ?? false,
    answer,
    forecasting,
    triaging,
    offering,
    run,
    choose,
    timing: { plan: timing, forecast: undefined, triage: triaging.timing, available: undefined }[view],
    planTiming: timing,
    trouble: trouble ?? run?.trouble,
  };

  const editing: Editing = {
    input,
    edit: (change) => setState((now) => typed(now, change)),
    findings: (name) =>
      answer && {
        text: answer.input[name],
        diagnostics: (said.input?.[name] === answer.input[name] ? said.diagnostics : undefined) ?? none,
        tokens: name === "job" ? answer.assistance.tokens : undefined,
      },
    pointed: state.pointed,
    complete: (job, line, column) => engine.call("assist", { job, line, column }),
  };

  return {
    ...state,
    inquiry,
    editing,
    actions,
    replace,
    openWork: (next, done) => setState((now) => opened(now, next, done)),
    openRow: (id) => setState((now) => withRowOpen(now, id)),
    backToTriage: () => setState(backInTriage),
    retry: () => {
      retry();
      run?.again();
    },
    readingLink,
    revert: () => setState(undone),
    setView,
  };
}

function forecast(engine: Engine, job: string): Promise<Forecasted> {
  return engine.call("forecast", { job });
}

function says({ planned }: Answer, code: string): boolean {
  return planned.result.diagnostics.some((each) => each.code === code);
}

const none: never[] = [];
