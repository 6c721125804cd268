import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** The style sheet has the same width. */
const oneColumn = "(max-width: 56rem)";

function useOneColumn(): boolean {
  const [matches, setMatches] = useState(typeof matchMedia === "function" && matchMedia(oneColumn).matches);
  useLayoutEffect(() => {
    const query = matchMedia(oneColumn);
    const update = (): void => setMatches(query.matches);
    query.addEventListener("change", update);
    return () => query.removeEventListener("change", update);
  }, []);
  return matches;
}

interface Props extends Record<"job" | "hosts" | "site" | "verdict" | "details", ComponentChildren> {
  outdated: boolean;
  /** In one column, puts the details straight under the verdict. */
  detailsFirst: boolean;
}

/** Puts the panels in the page in their order on the screen, which the Tab key and a screen reader then follow. */
export function Workspace({ job, hosts, site, verdict, details, outdated, detailsFirst }: Props): VNode {
  const narrow = useOneColumn();
  return (
    <div class={outdated ? "workspace outdated" : "workspace"}>
      <div class="column">
        {job}
        {narrow && verdict}
        {narrow && detailsFirst && details}
        {hosts}
        {narrow && !detailsFirst && details}
        {site}
      </div>
      {!narrow && (
        <div class="column">
          {verdict}
          {details}
        </div>
      )}
    </div>
  );
}
