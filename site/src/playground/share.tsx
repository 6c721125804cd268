import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { page } from "../assets";
import { messageOf } from "../errors";
import { toInput } from "../input";
import type { Input } from "../types";
import { CopyButton } from "../views/parts";
import { Dialog } from "./dialog";
import { download } from "./files";
import { type LinkSource, reduced } from "./keeping";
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

/** A text box with more characters would stall the page. */
const longestPreview = 500_000;

function Preview({ input }: { input: Input }): VNode {
  const text = preview(input);
  return (
    <>
      <textarea class="by-hand" readOnly wrap="off" aria-label="What is shared" value={text.slice(0, longestPreview)} />
      {text.length > longestPreview && <p class="muted">This is only the start. Save the file to read all of it.</p>}
    </>
  );
}

async function prepare(source: LinkSource, anonymous: boolean, withCluster: boolean): Promise<Shared> {
  const { engine, view, clusterFile, cluster } = source;
  const input = anonymous
    ? toInput(await engine.call("anonymize", { input: source.input, view }))
    : await reduced(engine, source.input, clusterFile, withCluster);
  const fragment = await toFragment(input, view, anonymous || withCluster ? undefined : cluster);
  if (fragment) return { input, link: page(fragment) };
  return { input, problem: "This input is too large for a link. Save the scenario file, and send that." };
}

interface ShareProps {
  source: LinkSource;
  /** Set while the input is planned on a cluster file, which can then be included. */
  onCluster: boolean;
  inTrial: boolean;
  close: () => void;
}

export function Share({ source, onCluster, inTrial, close }: ShareProps): VNode {
  const [anonymous, setAnonymous] = useState(false);
  const [withCluster, setWithCluster] = useState(false);
  const [shared, setShared] = useState<Shared>({});
  const { input, link, problem } = shared;

  useEffect(() => {
    let wanted = true;
    setShared({});
    void prepare(source, anonymous, withCluster)
      .catch((error: unknown): Shared => ({ problem: `Not shared: ${messageOf(error)}.` }))
      .then((next) => wanted && setShared(next));
    return () => {
      wanted = false;
    };
  }, [anonymous, withCluster]);

  function save(name: string, input: Input): void {
    source.engine.call("export", { input, view: source.view }).then(
      (text) => download(name, text),
      (error: unknown) => setShared({ ...shared, problem: `Not saved: ${messageOf(error)}.` }),
    );
  }

  return (
    <Dialog title="Share" close={close}>
      <p>
        The link and the scenario file hold what you see below, and nothing else. Arguments of commands, paths and lines
        that were not read are left out.{inTrial && " So is the trial: they hold the job as it was pasted."}
      </p>
      <label class="check">
        <input type="checkbox" checked={anonymous} onChange={(event) => setAnonymous(event.currentTarget.checked)} />{" "}
        Replace host and user names
      </label>
      {onCluster && (
        <label class="check">
          <input
            type="checkbox"
            checked={withCluster || anonymous}
            disabled={anonymous}
            onChange={(event) => setWithCluster(event.currentTarget.checked)}
          />{" "}
          Include the cluster as it is now, for someone who cannot open this site
        </label>
      )}
      {anonymous && (
        <p class="muted">
          Queue, project, group and resource names stay, unless a host’s or a user’s is inside them, so look it over.
        </p>
      )}
      {input && <Preview input={input} />}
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
        <button type="button" disabled={!input} onClick={() => input && save("scenario.txtar", input)}>
          Save a scenario file
        </button>
        {link && <CopyButton label="Copy the link" text={() => link} />}
      </div>
      <p class="muted">
        To keep all that you typed, for yourself:{" "}
        <button type="button" class="plain" onClick={() => save("my-work.txtar", source.input)}>
          Save my own copy
        </button>
      </p>
    </Dialog>
  );
}
