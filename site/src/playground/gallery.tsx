import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { fetchAsset } from "../assets";
import { messageOf } from "../errors";
import { toInput } from "../input";
import type { Example } from "../types";
import { Dialog } from "./dialog";
import { Work } from "./drafts";
import { type OpenWork, partsOf } from "./state";

export function Gallery({ openWork, close }: { openWork: OpenWork; close: () => void }): VNode {
  const [groups, setGroups] = useState<{ question: string; examples: Example[] }[]>([]);
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    fetchAsset<typeof groups>("gallery").then(setGroups, (error: unknown) =>
      setProblem(`The examples could not be loaded: ${messageOf(error)}.`),
    );
  }, []);
  function choose(example: Example): void {
    const { title, view } = example;
    const input = toInput(example.input);
    close();
    openWork(
      { input, view, example: partsOf(input), work: new Work({ opened: true }) },
      `Opened the example “${title}”.`,
    );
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
