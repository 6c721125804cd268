import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { UserField } from "../available/view";
import type { Engine } from "../engine/client";
import type { Answer } from "../engine/use-answer";
import { ActionsContext } from "../views/actions";
import { dialectLabel } from "../views/dialect";
import { AnswerBar, BackToTriage } from "./answer-bar";
import { ClusterCard } from "./cluster-card";
import { JobControls, SettingFields, TextField } from "./fields";
import { Gallery } from "./gallery";
import { JobChooser } from "./job-chooser";
import { clusterOf, elsewhereText, type LinkSource, useKeeping } from "./keeping";
import type { Opened } from "./opening";
import { Outcome, Undo, VerdictCard } from "./outcome";
import { siteHasCluster } from "./own-input";
import { Recent } from "./recent";
import { Share } from "./share";
import { NowField, PolicyFields, SettingsFold, WhatIf } from "./site-fields";
import {
  blankWork,
  type Brought,
  exampleText,
  type OpenWork,
  started,
  withFiles,
  withJobPicked,
  withoutClusterFile,
  withRow,
} from "./state";
import { TableReading } from "./table-reading";
import { Ticket } from "./ticket";
import { TriageTable } from "./triage-table";
import { useBack } from "./use-back";
import { useClusters } from "./use-cluster";
import { useFiles } from "./use-files";
import { useUndoKeys } from "./use-undo-keys";
import { useWorkbench } from "./use-workbench";
import { ExampleNote, TrialNote } from "./whose";
import { Workspace } from "./workspace";

interface ToolbarProps {
  /** What Share offers. */
  source: LinkSource;
  onCluster: boolean;
  inTrial: boolean;
  answer?: Answer;
  setDialect: (dialect: string) => void;
  openWork: OpenWork;
  openFiles: (files: File[]) => void;
}

function Toolbar({ source, onCluster, inTrial, answer, setDialect, openWork, openFiles }: ToolbarProps): VNode {
  const [dialog, setDialog] = useState<"examples" | "recent" | "share">();
  const picker = useRef<HTMLInputElement>(null);
  const chosenDialect = source.input.settings.dialect;
  const dialect = answer?.planned.result.request.settings.dialect;
  const close = (): void => setDialog(undefined);
  return (
    <div class="row toolbar">
      <button type="button" onClick={() => openWork(blankWork(), "A new start. Your other work is under Recent.")}>
        New
      </button>
      <button type="button" onClick={() => setDialog("examples")}>
        Examples
      </button>
      <button type="button" onClick={() => picker.current?.click()}>
        Open a file
      </button>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          openFiles([...(currentTarget.files ?? [])]);
          currentTarget.value = "";
        }}
      />
      <button type="button" onClick={() => setDialog("recent")}>
        Recent
      </button>
      <button type="button" onClick={() => setDialog("share")}>
        Share
      </button>
      <label class="inline">
        Dialect
        <select value={chosenDialect ?? ""} onChange={(event) => setDialect(event.currentTarget.value)}>
          <option value="">{chosenDialect || !dialect ? "automatic" : `automatic: ${dialect}`}</option>
          {answer?.loaded.settings[0]?.values?.map((name) => (
            <option value={name}>{dialectLabel(name)}</option>
          ))}
        </select>
      </label>
      {dialog === "examples" && <Gallery openWork={openWork} close={close} />}
      {dialog === "recent" && <Recent openWork={openWork} close={close} />}
      {dialog === "share" && <Share source={source} onCluster={onCluster} inTrial={inTrial} close={close} />}
    </div>
  );
}

export function App({ engine, opened }: { engine: Engine; opened: Opened }): VNode {
  const store = useState(() => started(opened));
  const [state, update] = store;
  const [problem, setProblem] = useState(opened.problem);
  const clusters = useClusters(engine, state.clusterFile);
  const bench = useWorkbench(engine, store, clusters);
  const { input, tried, view, inquiry, editing, actions, replace, openWork, setView, retry } = bench;
  const { answer, onCluster } = inquiry;
  useUndoKeys(update);
  useBack(store, setProblem);
  const bring = (brought: Brought): void => update((now) => withFiles(now, brought));
  const openFiles = useFiles({ engine, readCluster: clusters.read, openWork, bring }, setProblem);

  const clusterNames = { clusterName: clusters.file?.name, linkCluster: state.cluster };
  const cluster = clusterOf(input.hosts, onCluster, clusterNames);
  const source: LinkSource = { engine, input, view, clusterFile: clusters.file?.contents, cluster };
  const tooLarge = useKeeping(source, bench, opened);

  function openRow(id: string): void {
    // The table puts its row back in place itself.
    history.scrollRestoration = "manual";
    update((now) => withRow(now, id));
    scrollTo(0, 0);
  }

  const { step } = state;
  const example = exampleText(state);
  const inTrial = inquiry.input !== input;
  const rowIsOpen = state.row !== undefined;
  const hasCluster = siteHasCluster() || clusters.loading || state.clusterFile !== undefined;
  return (
    <ActionsContext.Provider value={actions}>
      <div class="intro">
        <div>
          <h1>Will my job fit?</h1>
          <p class="muted">Nothing that you paste leaves this page.</p>
        </div>
        <Toolbar
          source={source}
          onCluster={onCluster}
          inTrial={inTrial}
          answer={answer}
          setDialect={(dialect) => actions.setSetting("dialect", dialect, "dialect")}
          openWork={openWork}
          openFiles={openFiles}
        />
      </div>
      {hasCluster && (
        <ClusterCard
          clusters={clusters}
          onCluster={onCluster}
          hasPastedHosts={input.hosts !== ""}
          removeHosts={() => replace({ hosts: "" }, { done: "Your hosts are removed." })}
          closeFile={state.clusterFile && (() => update(withoutClusterFile))}
        />
      )}
      {[problem, !clusters.loading && elsewhereText(input.hosts, clusterNames), tooLarge].map(
        (text) =>
          text && (
            <p class="notice" role="alert">
              {text}
            </p>
          ),
      )}
      <Workspace
        outdated={inquiry.outdated}
        detailsFirst={view === "available"}
        job={
          <section class="panel panel-job">
            <h2>Job</h2>
            <TextField editing={editing} name="job" />
            {view === "plan" && (
              <p class="reading">
                {inTrial && "In the trial: "}
                {answer?.planned.result.request.reading}
              </p>
            )}
            {view === "plan" && (
              <JobControls engine={engine} job={tried.job} answer={answer} replace={bench.rewrite} retry={retry} />
            )}
          </section>
        }
        hosts={
          <section class="panel panel-hosts">
            <h2>Hosts</h2>
            <TextField editing={editing} name="hosts" />
            {answer && <TableReading loaded={answer.planned.loaded ?? answer.loaded} />}
          </section>
        }
        site={
          <div class="panel-site">
            <PolicyFields editing={editing} />
            <WhatIf editing={editing} replace={replace} />
            <SettingsFold input={input} readingLink={bench.readingLink}>
              <NowField editing={editing} />
              <SettingFields
                settings={input.settings}
                answer={answer}
                setSetting={actions.setSetting}
                replace={replace}
              />
            </SettingsFold>
          </div>
        }
        verdict={
          <section class="panel-verdict stack">
            <h2 class="visually-hidden">Answer</h2>
            <AnswerBar view={view} setView={setView}>
              {step?.typedAt !== undefined && (
                <button type="button" class="plain" onClick={bench.revert}>
                  Undo
                </button>
              )}
              <Ticket engine={engine} inquiry={inquiry} asPasted={input} cluster={clusters.file?.contents} />
            </AnswerBar>
            {rowIsOpen && <BackToTriage goBack={() => setView("triage")} />}
            {!rowIsOpen && (view === "plan" || view === "triage") && (
              <JobChooser
                input={input}
                planned={answer?.planned}
                find={bench.findJobs}
                pick={(id) => update((now) => withJobPicked(now, id))}
                showAll={view === "triage" ? undefined : () => setView("triage")}
              />
            )}
            {view === "available" && <UserField user={input.user} setUser={(user) => editing.edit({ user })} />}
            {example && <ExampleNote text={example} />}
            {inTrial && <TrialNote pasted={input.job} trial={tried.job} end={bench.endTrial} />}
            <VerdictCard inquiry={inquiry} retry={retry} />
            {step?.done && <Undo step={step} revert={bench.revert} />}
          </section>
        }
        details={
          <div class="panel-details stack">
            <Outcome inquiry={inquiry} />
          </div>
        }
      />
      {view === "triage" && !inquiry.trouble && !inquiry.awaitsCluster && (
        <TriageTable triaging={inquiry.triaging} openRow={openRow} />
      )}
    </ActionsContext.Provider>
  );
}
