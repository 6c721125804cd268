import { useEffect, useMemo } from "preact/hooks";
import { useAvailable } from "../available/use-available";
import { useChoosing } from "../available/use-choosing";
import type { Engine } from "../engine/client";
import { type Answer, useAnswer } from "../engine/use-answer";
import { useRun } from "../engine/use-run";
import { useTimes } from "../engine/use-times";
import { replaceAt } from "../input";
import type { Forecasted, FoundJobs, Input, TextName, View } from "../types";
import { type Actions, useSingleClicks } from "../views/actions";
import type { Editing } from "./fields";
import { undone } from "./history";
import type { Inquiry } from "./outcome";
import { withOverridesOnly } from "./overrides";
import {
  afterPaste,
  opened,
  type OpenWork,
  type Replace,
  type State,
  type Step,
  stepped,
  subjectOf,
  trialOf,
  typed,
  withChange,
  withSetting,
  withTrial,
  withView,
} from "./state";
import type { Clusters } from "./use-cluster";
import { useTriage } from "./use-triage";

export type Update = (change: (now: State) => State) => void;
export type Store = [State, Update];

/** An input being worked on, with its answer. The playground and the manual's live examples share it. */
export interface Workbench {
  state: State;
  /** The input as it was pasted, and as it is planned. They differ only in a trial. */
  input: Input;
  tried: Input;
  /** The view that is shown. */
  view: View;
  inquiry: Inquiry;
  editing: Editing;
  actions: Actions;
  replace: Replace;
  /** As replace, for a new text of the job that is planned. For a listed job that is a trial. */
  rewrite: Replace;
  endTrial: () => void;
  openWork: OpenWork;
  revert: () => void;
  setView: (view: View) => void;
  findJobs: (query: string) => Promise<FoundJobs>;
  retry: () => void;
  /** True until the planner has said which of a link's settings differ from the defaults. */
  readingLink: boolean;
}

export function useWorkbench(engine: Engine, [state, setState]: Store, site?: Clusters): Workbench {
  const input = useMemo(() => subjectOf(state), [state.input, state.row]);
  const trial = trialOf(state);
  const tried = useMemo(() => (trial === undefined ? input : { ...input, job: trial }), [input, trial]);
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

  // A paste beside an example is planned when it is known whether the example stays.
  const { paste } = state;
  useEffect(() => {
    if (!paste) return;
    void engine
      .call("lists", { field: paste.name }, paste.text)
      .catch(() => false)
      .then((lists) => setState((now) => afterPaste(now, paste, lists)));
  }, [paste]);

  const ready = !readingLink && !paste && !site?.loading;
  const { answer: untimed, trouble, retry } = useAnswer(engine, ready ? tried : undefined, state.tasks, cluster);
  const onCluster = cluster !== undefined && !/\S/.test(input.hosts) && (!untimed || says(untimed, "cluster"));
  const awaitsHosts = Boolean(site?.loading) && !/\S/.test(input.hosts);
  const view = viewOf(state, untimed, (onCluster || awaitsHosts) && !state.clusterFile);
  const { answer: live, timing } = useTimes(untimed, tried, view === "plan" && ready, cluster);
  // The job id picks a job for the plan, and is nothing to the other views.
  const forecasting = useRun(forecast, { ...tried, job_id: "" }, view === "forecast" && ready, cluster);
  const triaging = useTriage({ ...input, job_id: "" }, view === "triage" && ready, cluster);
  const offering = useAvailable(input, view === "available" && ready, cluster);
  const run = { plan: undefined, forecast: forecasting, triage: triaging, available: offering }[view];
  // The build's answer stands for its own input alone: the first edit takes it away.
  const built = state.answer?.input === tried ? state.answer : undefined;
  const answer = built && !live?.exploration ? built : live;

  const replace: Replace = (change, step) => setState((now) => stepped(now, change, step));
  const choose = useChoosing(engine, input, cluster, setState, retry);
  function setJob(job: string, step: Step): void {
    const { lists_jobs: listsJobs, result } = answer?.planned ?? {};
    // A forecast's advice may be for any of its jobs.
    const isListed = view === "forecast" ? listsJobs : Boolean(result?.request.status ?? result?.request.waiting);
    if (trial !== undefined || isListed) setState((now) => withTrial(now, job, step));
    else replace({ job }, step);
  }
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

  const planIsOld = answer !== undefined && (answer.input !== tried || answer.cluster !== cluster);
  const outdated = !trouble && (run ? run.answer !== undefined && run.current === undefined : planIsOld);

  const actions: Actions = {
    outdated,
    setJob: (job, done) => {
      if (!outdated) setJob(job, { done });
    },
    setSetting: (name, value, field) => setState((now) => withSetting(now, name, value, field)),
    mend: (diagnostic) => {
      const name = diagnostic.input as TextName;
      const text = said.input?.[name];
      if (text === undefined) return;
      const mended = replaceAt(text, diagnostic, diagnostic.replacement ?? "");
      const step = { done: "The text was mended." };
      if (text === input[name]) replace({ [name]: mended }, step);
      else if (name === "job" && text === trial) setJob(mended, step);
    },
    change: (line) => setState((now) => withChange(now, line)),
    point: (pointed) => {
      // A trial's lines are in no editor.
      if (trial === undefined || pointed.input !== "job") setState((now) => ({ ...now, pointed }));
    },
    showCount: (tasks) => setState((now) => ({ ...now, tasks })),
    shownCount: state.tasks,
    findHost: (name) => engine.ask(tried, cluster, "findHost", { job: tried.job, name, tasks: state.tasks }),
  };

  const inquiry: Inquiry = {
    input: view === "triage" || view === "available" ? input : tried,
    view,
    onCluster,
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
    outdated,
    unlisted: view === "plan" && onCluster && answer ? unlistedJob(answer) : undefined,
  };

  const editing: Editing = {
    input,
    edit: (change, pasted) => setState((now) => typed(now, change, performance.now(), pasted)),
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
    state,
    input,
    tried,
    view,
    inquiry,
    editing,
    actions,
    replace,
    openWork: (next, done) => setState((now) => opened(now, next, done)),
    rewrite: ({ job = tried.job }, step) => setJob(job, step),
    endTrial: () => setState((now) => withTrial(now, undefined, { done: "The trial is ended." })),
    findJobs: (query) => engine.ask(tried, cluster, "findJobs", { job: tried.job, query }),
    retry: () => {
      retry();
      run?.again();
    },
    readingLink,
    revert: () => setState(undone),
    setView: (next) => setState((now) => withView(now, next)),
  };
}

/** The view that suits the input, until the user chooses one. */
function viewOf({ input, view, viewChosen }: State, answer: Answer | undefined, onSiteCluster: boolean): View {
  if (view !== "plan" || viewChosen) return view;
  // A site's visitors come for what they can get there, and not for its backlog.
  if (onSiteCluster) return /\S/.test(input.job + input.job_id) ? "plan" : "available";
  return answer?.planned.unchosen ? "triage" : "plan";
}

/** The id that an input asks about, if the planner found no such job. With a place, that error is about a dependency. */
function unlistedJob({ input, planned }: Answer): string | undefined {
  const isUnlisted = planned.result.diagnostics.some(({ code, line }) => code === "no-such-job" && !line);
  return isUnlisted ? (input.job_id || input.job).trim().split(/\s/, 1)[0] : undefined;
}

function forecast(engine: Engine, job: string): Promise<Forecasted> {
  return engine.call("forecast", { job });
}

function says({ planned }: Answer, code: string): boolean {
  return planned.result.diagnostics.some((each) => each.code === code);
}

const none: never[] = [];
