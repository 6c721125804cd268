import type { EditorState } from "@codemirror/state";
import type { ViewUpdate } from "@codemirror/view";

/** The text that an update brought, if that has several lines or is all that the editor now holds. */
export function pastedIn({ changes, state }: ViewUpdate): string | undefined {
  let text = "";
  changes.iterChanges((_from, _to, _newFrom, _newTo, inserted) => (text += inserted.toString()));
  const isAll = text.length > 1 && text.length === state.doc.length;
  return isAll || text.trim().includes("\n") ? text : undefined;
}

/** The one stretch to replace for an editor to hold a value, so that the cursor and the marks elsewhere stay. */
export function differenceOf(state: EditorState, value: string): { from: number; to: number; insert: string } {
  const before = state.doc.toString();
  const after = value.replace(/\r\n?/g, "\n");
  const shorter = Math.min(before.length, after.length);
  let same = 0;
  while (same < shorter && before[same] === after[same]) same++;
  let sameAtEnd = 0;
  while (same + sameAtEnd < shorter && before.at(-1 - sameAtEnd) === after.at(-1 - sameAtEnd)) sameAtEnd++;
  return { from: same, to: before.length - sameAtEnd, insert: after.slice(same, after.length - sameAtEnd) };
}
