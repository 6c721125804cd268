import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { UserField } from "../available/view";
import type { Engine } from "../engine/client";
import type { Answer } from "../engine/use-answer";
import { ActionsContext } from "../views/actions";
import { dialectLabel } from "../views/dialect";
import { AnswerBar, BackToTriage, JobChooser } from "./answer-bar";
import { openRowAsPage, useArrivals } from "./arrivals";
import { ClusterCard } from "./cluster-card";
import { JobControls, SettingFields, TextField } from "./fields";
import { Gallery } from "./gallery";
import { clusterOf, elsewhereText, type LinkSource, type Opened, useKeeping } from "./keeping";
import { Outcome, Undo, VerdictCard } from "./outcome";
import { siteHasCluster } from "./own-input";
import { Recent } from "./recent";
import { Share } from "./share";
import { NowField, PolicyFields, SettingsFold, WhatIf } from "./site-fields";
import type { OpenWork } from "./state";
import { TableReading } from "./table-reading";
import { Ticket } from "./ticket";
import { TriageTable } from "./triage-table";
import { useClusters } from "./use-cluster";
import { useWorkbench } from "./use-workbench";
import { Workspace } from "./workspace";

interface ToolbarProps {
  /** What Share offers. */
  source: LinkSource;
  onCluster: boolean;
  answer?: Answer;
  setDialect: (dialect: string) => void;
  openWork: OpenWork;
  openFiles: (files: File[]) => void;
}

function Toolbar({ source, onCluster, answer, setDialect, openWork, openFiles }: ToolbarProps): VNode {
  const [dialog, setDialog] = useState<"examples" | "recent" | "share">();
  const picker = useRef<HTMLInputElement>(null);
  const chosenDialect = source.input.settings.dialect;
  const dialect = answer?.planned.result.request.settings.dialect;
  const close = (): void => setDialog(undefined);
  return (
    <div class="row toolbar">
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
      {dialog === "share" && <Share source={source} onCluster={onCluster} close={close} />}
    </div>
  );
}

export function App({ engine, opened }: { engine: Engine; opened: Opened }): VNode {
  const clusters = useClusters(engine);
  const bench = useWorkbench(engine, opened, clusters);
  const [problem, setProblem] = useState(opened.problem);
  const { input, view, work, touched, inquiry, editing, actions, replace, openWork, setView, retry } = bench;
  const { answer, onCluster } = inquiry;

  const rowIsOpen = bench.beforeRow !== undefined;
  const backToTriage = rowIsOpen ? bench.backToTriage : undefined;
  const openFiles = useArrivals({ engine, openCluster: clusters.open, openWork, replace, backToTriage }, setProblem);

  const clusterNames = { clusterName: clusters.file?.name, linkCluster: bench.linkCluster };
  const cluster = clusterOf(input.hosts, onCluster, clusterNames);
  const source: LinkSource = { engine, input, view, clusterFile: clusters.file?.contents, cluster };
  const tooLarge = useKeeping(source, { work, touched, answer }, opened);

  const hasCluster = siteHasCluster() || clusters.loading || clusters.file !== undefined;
  return (
    <ActionsContext.Provider value={actions}>
      <div class="intro">
        <div>
          <h1>Will my job fit?</h1>
          <p class="muted">{hasCluster ? "Paste it." : "Paste it, and your hosts."} Nothing leaves this page.</p>
        </div>
        <Toolbar
          source={source}
          onCluster={onCluster}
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
        job={
          <section class="panel panel-job">
            <h2>Job</h2>
            <TextField editing={editing} name="job" />
            {view === "plan" && <p class="reading">{answer?.planned.result.request.reading}</p>}
            {view === "plan" && (
              <JobControls engine={engine} job={input.job} answer={answer} replace={replace} retry={retry} />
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
              <Ticket engine={engine} inquiry={inquiry} pastedJob={bench.pastedJob} cluster={clusters.file?.contents} />
            </AnswerBar>
            {rowIsOpen && <BackToTriage />}
            {!rowIsOpen && view === "plan" && (
              <JobChooser input={input} planned={answer?.planned} replace={replace} showAll={() => setView("triage")} />
            )}
            {view === "available" && <UserField user={input.user} setUser={(user) => editing.edit({ user })} />}
            <VerdictCard inquiry={inquiry} retry={retry} />
            {bench.undo && <Undo step={bench.undo} revert={bench.revert} />}
          </section>
        }
        details={
          <div class="panel-details stack">
            <Outcome inquiry={inquiry} />
          </div>
        }
      />
      {view === "triage" && !inquiry.trouble && !inquiry.awaitsCluster && (
        <TriageTable triaging={inquiry.triaging} openRow={(id) => openRowAsPage(id, work, bench.openRow)} />
      )}
    </ActionsContext.Provider>
  );
}
