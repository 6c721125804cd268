import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { fetchAsset, page } from "../assets";
import { messageOf } from "../errors";
import { toInput } from "../input";
import type { Example, Input } from "../types";
import { CopyButton } from "../views/parts";
import { download } from "./files";
import { resolved } from "./keeping";
import { toFragment } from "./link";
import type { Workbench } from "./use-workbench";

interface Props {
  bench: Workbench;
  close: () => void;
}

function Dialog({ title, close, children }: { title: string; close: () => void; children: ComponentChildren }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      aria-label={title}
      onClose={close}
      onClick={(event) => event.target === dialog.current && dialog.current?.close()}
    >
      <div class="dialog-body">
        <div class="row spread">
          <h2>{title}</h2>
          <button type="button" onClick={() => dialog.current?.close()}>
            Close
          </button>
        </div>
        {children}
      </div>
    </dialog>
  );
}

export function Gallery({ bench, close }: Props): VNode {
  const [groups, setGroups] = useState<{ question: string; examples: Example[] }[]>([]);
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    fetchAsset<typeof groups>("gallery").then(setGroups, (error: unknown) =>
      setProblem(`The examples could not be loaded: ${messageOf(error)}.`),
    );
  }, []);
  function choose({ input, title, view }: Example): void {
    close();
    bench.replace(toInput(input), `Opened the example “${title}”.`, view);
  }
  return (
    <Dialog title="Examples" close={close}>
      {problem && <p role="alert">{problem}</p>}
      {groups.map(({ question, examples }) => (
        <>
          <h3>{question}</h3>
          <ul class="gallery">
            {examples.map((example) => (
              <li>
                <button type="button" onClick={() => choose(example)}>
                  <strong>{example.title}</strong> <span class="muted">{example.description}</span>
                </button>
              </li>
            ))}
          </ul>
        </>
      ))}
    </Dialog>
  );
}

interface Shared {
  input?: Input;
  link?: string;
  problem?: string;
}

export function Share({ bench, close }: Props): VNode {
  const [anonymous, setAnonymous] = useState(false);
  const [shared, setShared] = useState<Shared>({});
  const { input, link, problem } = shared;

  useEffect(() => {
    let wanted = true;
    async function prepare(): Promise<Shared> {
      const own = resolved(bench);
      const input = anonymous ? toInput(await bench.engine.call("anonymize", { input: own })) : own;
      const fragment = await toFragment(input, bench.view);
      return fragment
        ? { input, link: page(fragment) }
        : { input, problem: "This input is too large for a link. Save the scenario file, and send that." };
    }
    setShared({});
    void prepare()
      .catch((error: unknown): Shared => ({ problem: `Not shared: ${messageOf(error)}.` }))
      .then((next) => wanted && setShared(next));
    return () => {
      wanted = false;
    };
  }, [anonymous]);

  function save(input: Input): void {
    bench.engine.call("export", { input }).then(
      (text) => download("scenario.txtar", text),
      (error: unknown) => setShared({ ...shared, problem: `Not saved: ${messageOf(error)}.` }),
    );
  }

  return (
    <Dialog title="Share" close={close}>
      <p>
        A link holds the whole input after its #, which browsers send to no server. Whoever gets the link can read all
        of it.
      </p>
      <label class="check">
        <input type="checkbox" checked={anonymous} onChange={(event) => setAnonymous(event.currentTarget.checked)} />{" "}
        Replace host and user names
      </label>
      {anonymous && input && (
        <>
          <p class="muted">
            Prompts, commands and paths are dropped too. Queue, project, group and resource names stay, so look it over:
          </p>
          <textarea
            class="by-hand"
            readOnly
            aria-label="What is shared"
            value={[input.job, input.hosts.slice(0, 20_000), input.policy, input.workload.slice(0, 20_000)]
              .join("\n\n")
              .trim()}
          />
        </>
      )}
      {problem && (
        <p class="notice" role="alert">
          {problem}
        </p>
      )}
      {link && (
        <input
          type="text"
          class="link"
          readOnly
          aria-label="Link"
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
      )}
      <div class="row">
        <button type="button" disabled={!input} onClick={() => input && save(input)}>
          Save a scenario file
        </button>
        {link && <CopyButton label="Copy the link" text={() => link} />}
      </div>
    </Dialog>
  );
}
