import type { VNode } from "preact";

const dialects: Record<string, { gloss: string; about: string }> = {
  xce: {
    gloss: "XCE, an LSF-style scheduler",
    about: "XCE is a batch scheduler in the style of LSF, and these are the rules of the placement designed for it.",
  },
  lsf: {
    gloss: "IBM LSF, as documented",
    about: "These are the rules of IBM Spectrum LSF 10.1, as its manuals give them.",
  },
  "xce-released": {
    gloss: "XCE as it is today",
    about: "XCE is a batch scheduler in the style of LSF, and this is what it does until its new placement ships.",
  },
};

/** As in "lsf: IBM LSF, as documented". */
export function dialectLabel(name: string): string {
  const gloss = dialects[name]?.gloss;
  return gloss ? `${name}: ${gloss}` : name;
}

/** Names the rules that an answer follows, and opens to say how they were chosen. */
export function DialectTag({ name = "" }: { name?: string }): VNode {
  return (
    <details class="dialect">
      <summary>
        {name} rules<span class="dialect-gloss">: {dialects[name]?.gloss}</span>
      </summary>
      <p>
        {dialects[name]?.about} A dialect is one scheduler’s rules, and another may place the same job differently. It
        follows what you paste, unless you choose one under Dialect in the playground.
      </p>
    </details>
  );
}
