import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Engine } from "../engine/client";
import { ActionsContext } from "../views/actions";
import { AnswerBar } from "./answer-bar";
import { openRowAsPage, useArrivals } from "./arrivals";
import { ClusterCard } from "./cluster-card";
import { JobControls, TextField } from "./fields";
import { Gallery } from "./gallery";
import { elsewhereText, type Opened, useKeeping } from "./keeping";
import { Outcome, VerdictCard } from "./outcome";
import { siteHasCluster } from "./own-input";
import { Recent } from "./recent";
import { Share } from "./share";
import { SiteFields } from "./site-fields";
import { TableReading } from "./table-reading";
import { TriageTable } from "./triage-table";
import { useClusters } from "./use-cluster";
import { useWorkbench, type Workbench } from "./use-workbench";

function Toolbar({ bench, openFiles }: { bench: Workbench; openFiles: (files: File[]) => void }): VNode {
  const [dialog, setDialog] = useState<"examples" | "recent" | "share">();
  const picker = useRef<HTMLInputElement>(null);
  const { answer } = bench;
  const chosenDialect = bench.input.settings.dialect;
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
        <select
          value={chosenDialect ?? ""}
          onChange={(event) => bench.actions.setSetting("dialect", event.currentTarget.value, "dialect")}
        >
          <option value="">{chosenDialect || !dialect ? "automatic" : `automatic: ${dialect}`}</option>
          {answer?.loaded.settings[0]?.values?.map((name) => (
            <option>{name}</option>
          ))}
        </select>
      </label>
      {dialog === "examples" && <Gallery bench={bench} close={close} />}
      {dialog === "recent" && <Recent bench={bench} close={close} />}
      {dialog === "share" && <Share bench={bench} close={close} />}
    </div>
  );
}

export function App({ engine, opened }: { engine: Engine; opened: Opened }): VNode {
  const clusters = useClusters(engine);
  const bench = useWorkbench(engine, opened, clusters);
  const [problem, setProblem] = useState(opened.problem);
  const open = useArrivals(bench, clusters, setProblem);
  const tooLarge = useKeeping(bench, opened);
  const { answer, view } = bench;
  const hasCluster = siteHasCluster() || clusters.loading || clusters.file !== undefined;
  return (
    <ActionsContext.Provider value={bench.actions}>
      <div class="intro">
        <div>
          <h1>Will my job fit?</h1>
          <p class="muted">{hasCluster ? "Paste it." : "Paste it, and your hosts."} Nothing leaves this page.</p>
        </div>
        <Toolbar bench={bench} openFiles={open} />
      </div>
      {hasCluster && <ClusterCard clusters={clusters} bench={bench} />}
      {[problem, !clusters.loading && elsewhereText(bench), tooLarge].map(
        (text) =>
          text && (
            <p class="notice" role="alert">
              {text}
            </p>
          ),
      )}
      <div class="workspace">
        <div class="column">
          <section class="panel panel-job">
            <h2>Job</h2>
            <TextField bench={bench} name="job" />
            {view === "plan" && <p class="reading">{answer?.planned.result.request.reading}</p>}
            {view === "plan" && <JobControls bench={bench} />}
          </section>
          <section class="panel panel-hosts">
            <h2>Hosts</h2>
            <TextField bench={bench} name="hosts" />
            {answer && <TableReading loaded={answer.planned.loaded ?? answer.loaded} />}
          </section>
          <SiteFields bench={bench} />
        </div>
        <div class="column">
          <section class="panel-verdict stack">
            <h2 class="visually-hidden">Answer</h2>
            <AnswerBar bench={bench} />
            <VerdictCard bench={bench} />
          </section>
          <div class="panel-details stack">
            <Outcome bench={bench} />
          </div>
        </div>
      </div>
      {view === "triage" && !bench.trouble && !bench.awaitsCluster && (
        <TriageTable triaging={bench.triaging} openRow={(id) => openRowAsPage(bench, id)} />
      )}
    </ActionsContext.Provider>
  );
}
