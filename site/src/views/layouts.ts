/** The kinds of span: our words for each, and LSF's name. The Layout control and Compare spans share them. */
export const layouts: Record<string, { words: string; name: string }> = {
  none: { words: "any split", name: "no span" },
  "one-host": { words: "one host", name: "hosts=1" },
  ptile: { words: "equal parts", name: "ptile" },
  block: { words: "in blocks", name: "block" },
  stripe: { words: "spread widely", name: "stripe" },
};
