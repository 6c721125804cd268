import type { VNode } from "preact";
import type { ClusterFile, Progress } from "./cluster-file";
import type { Clusters } from "./use-cluster";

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

const megabytes = new Intl.NumberFormat("en", {
  style: "unit",
  unit: "megabyte",
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});

/** The planner does not tell how far it has read, so only a download of a known size fills the bar. */
function ProgressBar({ stage, bytes, total }: Progress): VNode {
  const size = (count: number): string => megabytes.format(count / 1e6);
  return (
    <div class="progress">
      <progress
        aria-label={stage === "reading" ? "Reading the cluster" : "Downloading the cluster"}
        value={total && bytes / total}
      />
      <span class="muted">{total ? `${size(bytes)} of ${size(total)}` : size(bytes)}</span>
    </div>
  );
}

function Description({ file, stale }: { file: ClusterFile; stale: boolean }): VNode {
  // A file's date is no more than a bound on the age of what it holds.
  const dated = file.captured || Number.isNaN(file.time) ? "as captured" : "from a file dated";
  return (
    <>
      <strong>{file.name || file.fileName || "This site’s cluster"}</strong>, {dated} {ageOf(file, Date.now())}, under
      the {file.dialect} rules. <span class="muted">{file.summary}</span>{" "}
      {file.missing && <strong>The capture is incomplete: {file.missing.join("; ")}. </strong>}
      {stale && <strong>It is stale: what is free now may be quite different. </strong>}
    </>
  );
}

interface ClusterCardProps {
  clusters: Clusters;
  /** Set while the answers are about the cluster, and not about hosts that were pasted. */
  onCluster: boolean;
  hasPastedHosts: boolean;
  removeHosts: () => void;
  /** Set while the cluster is a file that the user opened. */
  closeFile?: () => void;
}

/** Says which cluster the page plans on, how old it is, and how far the next has come. */
export function ClusterCard({ clusters, onCluster, hasPastedHosts, removeHosts, closeFile }: ClusterCardProps): VNode {
  const { problem, loading, progress } = clusters;
  const file = loading ? undefined : clusters.file;
  const stale = file !== undefined && onCluster && Date.now() - file.time > 1000 * file.stale_after;
  const doing = progress?.stage === "reading" ? "Reading" : "Downloading";
  return (
    <section class={`cluster-card row ${stale || problem || file?.missing ? "notice" : ""}`} aria-label="The cluster">
      <p role="status">
        {loading && `${doing} the cluster…`}
        {file && <Description file={file} stale={stale} />}
        {problem &&
          (file
            ? `A newer file could not be used: ${problem}. `
            : `${closeFile ? "Your cluster file" : "This site’s cluster"} could not be loaded: ${problem}. `)}
        {file && !onCluster && <strong>The hosts that you pasted are used instead. </strong>}
        {!loading && progress && `${doing} a newer file…`}
      </p>
      {file && hasPastedHosts && (
        <button type="button" onClick={removeHosts}>
          Use the cluster
        </button>
      )}
      {!loading && (
        <button type="button" onClick={closeFile ?? clusters.refresh}>
          {closeFile ? "Close the file" : "Refresh"}
        </button>
      )}
      {progress && <ProgressBar {...progress} />}
    </section>
  );
}
