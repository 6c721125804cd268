// Draws what the Go parser found. There is no grammar here.

import {
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  currentCompletions,
  selectedCompletion,
  setSelectedCompletion,
} from "@codemirror/autocomplete";
import type { Diagnostic as Squiggle } from "@codemirror/lint";
import { type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, hoverTooltip } from "@codemirror/view";
import { page } from "../assets";
import { offsetInLine } from "../input";
import { replacementLabel } from "../views/format";
import type { Assistance, Diagnostic, Position, Token } from "../types";

export function rangeOf(doc: Text, at: Position): { from: number; to: number } {
  const offset = (line = 1, column = 1): number => {
    const found = doc.line(Math.min(line, doc.lines));
    return found.from + offsetInLine(found.text, column);
  };
  const from = offset(at.line, at.column);
  return { from, to: Math.max(from, offset(at.end_line, at.end_column)) };
}

/** Decorations that are replaced as a whole, and follow the text between replacements. */
function decorations(): {
  field: StateField<DecorationSet>;
  set: (ranges: DecorationSet) => StateEffect<DecorationSet>;
} {
  const effect = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (value, change) => change.effects.findLast((each) => each.is(effect))?.value ?? value.map(change.changes),
    provide: (self) => EditorView.decorations.from(self),
  });
  return { field, set: (ranges) => effect.of(ranges) };
}

const tokens = decorations();
const cause = decorations();

function marks<T extends Position>(
  doc: Text,
  items: T[],
  spec: (item: T) => { class: string; token?: Token },
): DecorationSet {
  const ranges = items.flatMap((item) => {
    const { from, to } = rangeOf(doc, item);
    return from < to ? [Decoration.mark(spec(item)).range(from, to)] : [];
  });
  return Decoration.set(ranges, true);
}

export function showTokens(doc: Text, list: Token[]): StateEffect<DecorationSet> {
  return tokens.set(marks(doc, list, (token) => ({ class: `token-${token.kind}`, token })));
}

export function showCause(doc: Text, at: Position | undefined): StateEffect<DecorationSet> {
  return cause.set(marks(doc, at ? [at] : [], () => ({ class: "cause" })));
}

/** The token with help at an offset. */
export function helpAt(view: EditorView, offset: number): { token: Token; from: number; to: number } | undefined {
  let found: ReturnType<typeof helpAt>;
  view.state.field(tokens.field).between(offset, offset, (from, to, mark) => {
    const { token } = mark.spec as { token: Token };
    if (token.help) found = { token, from, to };
  });
  return found;
}

const hover = hoverTooltip((view, offset) => {
  const found = helpAt(view, offset);
  if (!found) return null;
  const dom = Object.assign(document.createElement("div"), {
    className: "hover-help",
    textContent: `${found.token.help} `,
  });
  dom.append(
    Object.assign(document.createElement("a"), {
      href: page(found.token.link ?? "manual/"),
      textContent: "Manual",
      target: "_blank",
    }),
  );
  return { pos: found.from, end: found.to, create: () => ({ dom }) };
});

export function squiggles(doc: Text, list: Diagnostic[]): Squiggle[] {
  return list
    .filter((each) => each.line && each.severity !== "note")
    .map(({ replacement, ...each }) => ({
      ...rangeOf(doc, each),
      severity: each.severity === "error" ? "error" : "warning",
      message: each.message,
      actions:
        replacement === undefined
          ? []
          : [
              {
                name: replacementLabel(replacement),
                apply: (view, from, to) => view.dispatch({ changes: { from, to, insert: replacement } }),
              },
            ],
    }));
}

export type Completer = (text: string, line: number, column: number) => Promise<Assistance>;

export function completion(ask: Completer): Extension {
  let wasAskedFor = false;
  async function source({ state, pos, explicit }: CompletionContext): Promise<CompletionResult | null> {
    wasAskedFor = explicit;
    const line = state.doc.lineAt(pos);
    const before = line.text.slice(0, pos - line.from);
    if (!explicit && before.trimEnd() !== before) return null;
    const offers = await ask(state.doc.toString(), line.number, [...before].length + 1).catch(() => undefined);
    if (!offers) return null;
    const { from, to } = rangeOf(state.doc, offers.completing);
    const options = offers.completions.map((each) => ({ label: each.text, detail: each.help }));
    return { from, to, options: options.filter((each) => each.label !== state.sliceDoc(from, to)), filter: false };
  }
  // Enter takes an offer only if the user asked for offers, or has moved to one. Otherwise it ends the line.
  const selectFirst = EditorView.updateListener.of(({ state, view }) => {
    if (wasAskedFor && currentCompletions(state).length > 0 && !selectedCompletion(state))
      view.dispatch({ effects: setSelectedCompletion(0) });
  });
  return [autocompletion({ override: [source], icons: false, selectOnOpen: false, interactionDelay: 0 }), selectFirst];
}

export const language: Extension = [tokens.field, cause.field, hover];
