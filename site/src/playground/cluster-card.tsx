import type { VNode } from "preact";
import type { ClusterFile, SiteCluster } from "./use-cluster";
import type { Workbench } from "./use-workbench";

function ageOf({ time }: ClusterFile, now: number): string {
  if (Number.isNaN(time)) return "at an unknown time";
  const minutes = Math.floor((now - time) / 60_000);
  const words = new Intl.RelativeTimeFormat("en");
  if (minutes < 1) return "just now";
  if (minutes < 120) return words.format(-minutes, "minute");
  return minutes < 48 * 60
    ? words.format(-Math.floor(minutes / 60), "hour")
    : words.format(-Math.floor(minutes / 1440), "day");
}

/** Says which cluster the page plans on, and how old it is. */
export function ClusterCard({ cluster, bench }: { cluster: SiteCluster; bench: Workbench }): VNode {
  const { file, problem, checked } = cluster;
  const stale = file !== undefined && bench.onCluster && checked - file.time > 1000 * file.stale_after;
  return (
    <section class={`cluster-card row ${stale || problem ? "notice" : ""}`} aria-label="This site’s cluster">
      <p role="status">
        {cluster.loading && "Loading this site’s cluster…"}
        {file && (
          <>
            <strong>{file.name || "This site’s cluster"}</strong>, as captured {ageOf(file, checked)}, under the{" "}
            {file.dialect} rules. <span class="muted">{file.summary}</span>{" "}
          </>
        )}
        {stale && <strong>That is stale: what is free now may be quite different. </strong>}
        {problem &&
          (file
            ? `A newer file could not be used: ${problem}. `
            : `This site’s cluster could not be loaded: ${problem}. `)}
        {file && !bench.onCluster && <strong>The hosts that you pasted are used instead.</strong>}
      </p>
      {file && bench.input.hosts !== "" && (
        <button type="button" onClick={() => bench.replace({ hosts: "" }, { done: "Your hosts are removed." })}>
          Use the cluster
        </button>
      )}
      <button type="button" onClick={cluster.refresh}>
        Refresh
      </button>
    </section>
  );
}
