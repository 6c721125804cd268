import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../errors";
import type { Engine } from "../engine/client";
import type { TextName } from "../types";
import { ActionsContext } from "../views/actions";
import { CopyButton, Fold } from "../views/parts";
import { Gallery } from "./gallery";
import { Recent } from "./recent";
import { Share } from "./share";
import { JobControls, SettingFields, TextField } from "./fields";
import { openFiles } from "./files";
import { type Opened, openLink, useKeeping } from "./keeping";
import { Outcome, VerdictCard } from "./outcome";
import { hasLink } from "./own-input";
import { TableReading } from "./table-reading";
import { useWorkbench, type Workbench } from "./use-workbench";

/** Opens what comes from outside while the page is open: dropped files, and links put in the address bar. */
function useArrivals(
  bench: Workbench,
  setProblem: (problem?: string) => void,
): (files: File[], field?: TextName) => void {
  const latest = useRef(bench);
  latest.current = bench;
  function open(files: File[], field?: TextName): void {
    setProblem(undefined);
    openFiles(latest.current, files, field).catch((error: unknown) =>
      setProblem(`The file was not opened: ${messageOf(error)}.`),
    );
  }
  async function follow(): Promise<void> {
    setProblem(undefined);
    latest.current.open(await openLink(), "Opened the link. Your other work is under Recent.");
  }
  useEffect(() => {
    addEventListener("hashchange", () => {
      if (!hasLink()) return;
      follow().catch((error: unknown) => setProblem(`${messageOf(error)} Nothing of yours was changed.`));
    });
    addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      const field =
        event.target instanceof Element ? event.target.closest<HTMLElement>("[data-text]")?.dataset.text : undefined;
      open([...event.dataTransfer.files], field as TextName | undefined);
    });
  }, []);
  return open;
}

function Toolbar({ bench, openFiles }: { bench: Workbench; openFiles: (files: File[]) => void }): VNode {
  const [dialog, setDialog] = useState<"examples" | "recent" | "share">();
  const picker = useRef<HTMLInputElement>(null);
  const { answer } = bench;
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
          value={answer?.planned.result.request.settings.dialect}
          onChange={(event) => bench.actions.setSetting("dialect", event.currentTarget.value, "dialect")}
        >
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

function SiteFields({ bench }: { bench: Workbench }): VNode {
  const { input } = bench;
  const inUse = input.policy !== "" || input.workload !== "" || input.job_id !== "";
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (inUse) panel.current?.closest("details")?.setAttribute("open", "");
  }, [inUse]);
  const changed = Object.keys(input.settings).filter((name) => name !== "dialect");
  const settingsNote = changed.length > 0 ? `changed: ${changed.join(", ")}` : "the dialect’s defaults";
  return (
    <div class="panel-site">
      <Fold name="policy" title="Site policy and running jobs" note={inUse ? "in use" : "optional"}>
        <div ref={panel} class="stack">
          <p class="muted">
            <strong>Policy.</strong> Queues, limits and project shares, as YAML or the output of <code>bqueues -l</code>
            , <code>busers</code> and the like. See <a href="manual/policy/">the policy page</a>.
          </p>
          <TextField bench={bench} name="policy" />
          <p class="muted">
            <strong>Workload.</strong> Who holds what now, and for how long.
          </p>
          <TextField bench={bench} name="workload" />
          <label class="inline">
            Submitted by
            <input
              type="text"
              value={input.user}
              spellcheck={false}
              onInput={(event) => bench.edit({ user: event.currentTarget.value })}
            />
          </label>
          <label class="inline">
            Job id
            <input
              type="text"
              value={input.job_id}
              spellcheck={false}
              placeholder="one of those that bjobs lists"
              onInput={(event) => bench.edit({ job_id: event.currentTarget.value })}
            />
          </label>
        </div>
      </Fold>
      <Fold name="settings" title="Settings" note={bench.readingLink ? undefined : settingsNote}>
        <SettingFields bench={bench} />
      </Fold>
    </div>
  );
}

export function App({ engine, opened }: { engine: Engine; opened: Opened }): VNode {
  const bench = useWorkbench(engine, opened);
  const [problem, setProblem] = useState(opened.problem);
  const open = useArrivals(bench, setProblem);
  const tooLarge = useKeeping(bench, opened);
  const { answer, view } = bench;
  return (
    <ActionsContext.Provider value={bench.actions}>
      <div class="intro">
        <div>
          <h1>Will my job fit?</h1>
          <p class="muted">Paste it, and your hosts. Nothing leaves this page.</p>
        </div>
        <Toolbar bench={bench} openFiles={open} />
      </div>
      {[problem, tooLarge].map(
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
            <div class="row spread">
              <div class="switch" role="group" aria-label="View">
                <button type="button" aria-pressed={view === "plan"} onClick={() => bench.setView("plan")}>
                  Plan
                </button>
                <button type="button" aria-pressed={view === "forecast"} onClick={() => bench.setView("forecast")}>
                  Forecast
                </button>
              </div>
              {view === "plan" && answer && (
                <div class="row ticket">
                  <CopyButton
                    label={
                      bench.pastedJob === undefined ? "Copy as a ticket reply" : "Copy a reply on the job as pasted"
                    }
                    text={() => engine.call("ticket", { job: bench.pastedJob ?? answer.input.job })}
                  />
                </div>
              )}
            </div>
            <VerdictCard bench={bench} />
          </section>
          <div class="panel-details stack">
            <Outcome bench={bench} />
          </div>
        </div>
      </div>
    </ActionsContext.Provider>
  );
}
