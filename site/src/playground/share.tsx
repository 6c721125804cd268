import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { page } from "../assets";
import { messageOf } from "../errors";
import { toInput } from "../input";
import type { Input } from "../types";
import { CopyButton } from "../views/parts";
import { Dialog, type DialogProps } from "./dialog";
import { download } from "./files";
import { clusterOf, resolved } from "./keeping";
import { toFragment } from "./link";

/** Every field of an input that is not empty, under its name. */
function preview({ settings, ...texts }: Input): string {
  const settingLines = Object.entries(settings).map(([name, value]) => `${name}: ${value}`);
  return Object.entries({ ...texts, settings: settingLines.join("\n") })
    .filter(([, text]) => text !== "")
    .map(([name, text]) => `-- ${name} --\n${text.trim()}`)
    .join("\n\n");
}

interface Shared {
  input?: Input;
  link?: string;
  problem?: string;
}

export function Share({ bench, close }: DialogProps): VNode {
  const [anonymous, setAnonymous] = useState(false);
  const [shared, setShared] = useState<Shared>({});
  const { input, link, problem } = shared;

  useEffect(() => {
    let wanted = true;
    async function prepare(): Promise<Shared> {
      const own = resolved(bench);
      const input = anonymous ? toInput(await bench.engine.call("anonymize", { input: own, view: bench.view })) : own;
      const fragment = await toFragment(input, bench.view, anonymous ? undefined : clusterOf(bench));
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
    bench.engine.call("export", { input, view: bench.view }).then(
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
      {bench.onCluster && (
        <p>
          The cluster is not in the link, so it is planned on the cluster as it then is. A scenario file holds the
          cluster as it is now, and so does a link with the names replaced.
        </p>
      )}
      <label class="check">
        <input type="checkbox" checked={anonymous} onChange={(event) => setAnonymous(event.currentTarget.checked)} />{" "}
        Replace host and user names
      </label>
      {anonymous && input && (
        <>
          <p class="muted">
            Only what the planner read is written out. Queue, project, group and resource names stay, unless a host’s or
            a user’s is inside them, so look it over:
          </p>
          <textarea class="by-hand" readOnly aria-label="What is shared" value={preview(input)} />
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
