import "./adopted-styles";
import { defaultKeymap } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { page } from "../assets";
import type { Diagnostic, Position, TextName, Token } from "../types";
import { differenceOf, pastedIn } from "./changes";
import { type Completer, completion, helpAt, language, rangeOf, showCause, showTokens, squiggles } from "./language";

/** What the planner said of a text. It is drawn only while the editor still holds that text. */
export interface Findings {
  text: string;
  diagnostics: Diagnostic[];
  tokens?: Token[];
}

interface Props {
  name: TextName;
  label: string;
  value: string;
  hint: string;
  /** pasted is a text that came all at once. The editor keeps no history: undoing is up to its owner. */
  onChange: (value: string, pasted?: string) => void;
  findings?: Findings;
  /** Characters to point out. A new object points again. */
  pointed?: Position;
  complete?: Completer;
}

// The build has no document to put an editor in, so it draws the bare text.
const drawnByBuild = typeof document === "undefined";

const fromOutside = Annotation.define<boolean>();

/** Chrome would keep the replaced text's colours in an inline style, which the Content-Security-Policy forbids. */
function typeOverSelection(event: InputEvent, view: EditorView): boolean {
  const { state } = view;
  if (event.inputType !== "insertText" || !event.cancelable || !event.data || state.selection.main.empty) return false;
  view.dispatch(state.replaceSelection(event.data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

function extensions({ name, label, hint, complete }: Props): Extension {
  return [
    keymap.of(defaultKeymap),
    placeholder(hint),
    language,
    name === "job" ? EditorView.lineWrapping : lineNumbers(),
    complete ? completion(complete) : [],
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
    // Dropped files go to the planner, which knows their encodings.
    EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
  ];
}

export function Editor(props: Props): VNode {
  const { name, value, findings, pointed } = props;
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | null>(null);
  const latest = useRef(props);
  // The text that the editor stands for. Its own may differ in line ends.
  const shown = useRef(value);
  const [help, setHelp] = useState<Token>();
  latest.current = props;

  useLayoutEffect(() => {
    const listener = EditorView.updateListener.of((update) => {
      if (update.docChanged && !update.transactions.some((each) => each.annotation(fromOutside))) {
        shown.current = update.state.doc.toString();
        latest.current.onChange(shown.current, pastedIn(update));
      }
      if (update.view.hasFocus) setHelp(helpAt(update.view, update.state.selection.main.head)?.token);
    });
    const made = new EditorView({
      parent: parent.current ?? undefined,
      doc: value,
      extensions: [extensions(props), listener],
    });
    view.current = made;
    return () => made.destroy();
  }, []);

  useLayoutEffect(() => {
    if (!view.current || value === shown.current) return;
    shown.current = value;
    setHelp(undefined);
    const changes = differenceOf(view.current.state, value);
    view.current.dispatch({
      changes,
      selection: { anchor: changes.from + changes.insert.length },
      scrollIntoView: view.current.hasFocus,
      annotations: fromOutside.of(true),
    });
  }, [value]);

  useEffect(() => {
    if (!view.current || findings?.text !== shown.current) return;
    const { state } = view.current;
    // An empty box has nothing to mark.
    const own = findings.diagnostics.filter((each) => each.input === name && state.doc.length > 0);
    view.current.dispatch(setDiagnostics(state, squiggles(state.doc, own)), {
      effects: showTokens(state.doc, findings.tokens ?? []),
    });
  }, [findings?.text, findings?.diagnostics, findings?.tokens]);

  useEffect(() => {
    if (!view.current) return;
    const { doc } = view.current.state;
    const at = pointed?.input === name ? pointed : undefined;
    view.current.dispatch({ effects: showCause(doc, at) });
    if (!at) return;
    parent.current?.closest("details")?.setAttribute("open", "");
    const { from } = rangeOf(doc, at);
    view.current.dispatch({
      selection: { anchor: from },
      effects: EditorView.scrollIntoView(from, { y: "nearest", yMargin: 40 }),
    });
    view.current.focus();
  }, [pointed]);

  return (
    <>
      <div ref={parent} class={`editor editor-${name}`} data-text={name}>
        {drawnByBuild && <pre>{value}</pre>}
      </div>
      {props.complete && (
        <p class={help ? "cursor-help" : "cursor-help cursor-hint"}>
          {help ? (
            <>
              {help.help}{" "}
              <a href={page(help.link ?? "manual/")} target="_blank">
                More in the manual
              </a>
            </>
          ) : (
            "Put the cursor on a word for help. Ctrl+Space completes."
          )}
        </p>
      )}
    </>
  );
}
