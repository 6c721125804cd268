// A cluster file may have tens of megabytes. The page holds it as a Blob, and only the planner's workers look inside.

import { page } from "../assets";
import { type Engine, EngineDown } from "../engine/client";
import { messageOf } from "../errors";
import type { OpenedCluster } from "../types";

/** A cluster file that is fit to plan on. */
export interface ClusterFile extends OpenedCluster {
  contents: Blob;
  /** When it was captured, or else last changed, in milliseconds. It is NaN if nothing tells. */
  time: number;
  /** Set for a file that the user opened. */
  fileName?: string;
}

/** How far a cluster file has come. */
export interface Progress {
  stage: "downloading" | "reading";
  bytes: number;
  /** The size of a download, if the server tells it. */
  total?: number;
}

type Report = (progress: Progress) => void;

/** What came of the site's file. It has neither a file nor a problem if it has not changed. */
export interface Fetched {
  version?: string;
  file?: ClusterFile;
  problem?: string;
  /** Set where the server has a newer file than the one it sends, and found that unfit. */
  newerRefused: boolean;
}

/** How long a server may send nothing, in milliseconds. A slow download may take longer in all. */
const longestSilence = 60_000;
/** The time between two reports of a download, in milliseconds. Each one draws the page. */
const reportEvery = 100;

/** What tells one of the site's files from the next. Not every static host sends an ETag. */
function versionOf(headers: Headers): string | undefined {
  const modified = headers.get("Last-Modified");
  return headers.get("ETag") ?? (modified ? `${modified} ${headers.get("Content-Length")}` : undefined);
}

function sizeOf(headers: Headers): number | undefined {
  // The length of a compressed body does not tell how much it holds.
  const plainLength = headers.has("Content-Encoding") ? null : headers.get("Content-Length");
  return Number(headers.get("X-Unpacked-Length") ?? plainLength) || undefined;
}

/** Gathers a body, and tells how many bytes have come after each piece. */
async function gather(body: ReadableStream<Uint8Array<ArrayBuffer>>, tell?: (bytes: number) => void): Promise<Blob> {
  const reader = body.getReader();
  const pieces: Blob[] = [];
  let bytes = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    // Bytes are copied into a Blob, which for all of them at once would hold up the page.
    pieces.push(new Blob([next.value]));
    bytes += next.value.length;
    tell?.(bytes);
  }
  return new Blob(pieces);
}

/** Gives no contents if the site's file is still of the known version. */
async function download(known: string | undefined, report: Report): Promise<{ headers: Headers; contents?: Blob }> {
  const stopper = new AbortController();
  const giveUp = (): void => stopper.abort(new Error("the server stopped sending"));
  let silence = setTimeout(giveUp, longestSilence);
  try {
    const response = await fetch(page("cluster.txt"), { cache: "no-cache", signal: stopper.signal });
    const { headers, body } = response;
    if (!response.ok || !body) throw new Error(`the server answered ${response.status}`);
    if (known !== undefined && versionOf(headers) === known) {
      await body.cancel();
      return { headers };
    }
    const total = sizeOf(headers);
    let reported = -Infinity;
    const contents = await gather(body, (bytes) => {
      clearTimeout(silence);
      silence = setTimeout(giveUp, longestSilence);
      if (performance.now() - reported < reportEvery) return;
      reported = performance.now();
      report({ stage: "downloading", bytes, total });
    });
    return { headers, contents };
  } finally {
    clearTimeout(silence);
  }
}

async function read(engine: Engine, contents: Blob, changed: number): Promise<ClusterFile> {
  const opened = await engine.offer(contents);
  return { ...opened, contents, time: opened.captured ? Date.parse(opened.captured) : changed };
}

/** Fetches and reads the site's file, unless it is of the known version. It fails if another try may go better. */
export async function fetchCluster(engine: Engine, known: string | undefined, report: Report): Promise<Fetched> {
  const { headers, contents } = await download(known, report);
  const told = { version: versionOf(headers), newerRefused: headers.get("X-Newer-File-Refused") === "true" };
  if (!contents) return told;
  report({ stage: "reading", bytes: contents.size });
  try {
    return { ...told, file: await read(engine, contents, Date.parse(headers.get("Last-Modified") ?? "")) };
  } catch (error) {
    if (error instanceof EngineDown) throw error;
    return { ...told, problem: messageOf(error) };
  }
}

/** A triage reads a file later, and by then the next capture may have replaced it on the disk. */
export async function copyOf(file: File): Promise<File> {
  return new File([await gather(file.stream())], file.name, { lastModified: file.lastModified });
}

export async function openCluster(engine: Engine, file: File): Promise<ClusterFile> {
  return { ...(await read(engine, file, file.lastModified)), fileName: file.name };
}
