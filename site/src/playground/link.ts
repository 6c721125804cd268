// The share link: #v1=DATA, and &view=NAME for a view other than the plan. DATA is the
// Input as JSON, deflated, in base64url. It stands in the fragment, which reaches no server.

import { toInput, toView } from "../input";
import type { Input, View } from "../types";

/** Longer links get cut by mail and chat programs. */
const longestLink = 32_000;
const largestUnpacked = 64 << 20;

/** The fragment for an input, or undefined if it is too large for a link. cluster names one that the input lacks. */
export async function toFragment(input: Input, view: View, cluster?: string): Promise<string | undefined> {
  const packing = streamOf(jsonPieces(input)).pipeThrough(new CompressionStream("deflate-raw"));
  // Base64 writes three bytes as four characters.
  const packed = await readUpTo(packing, longestLink * 0.75);
  if (!packed) return undefined;
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const fragment = `#v${versionFor(input, cluster)}=${toBase64URL(bytes)}`;
  const onCluster = cluster === undefined ? "" : `&cluster=${encodeName(cluster)}`;
  return fragment + (view === "plan" ? "" : `&view=${view}`) + onCluster;
}

/** What a sentence may put after a link. The browser has encoded the quote and the angle bracket. */
const trailingPunctuation = /(?:[.,;:!?')\]]|%22|%3E){1,8}$/i;

/** A name's own punctuation is encoded, so that it is not taken for that of a sentence. */
function encodeName(name: string): string {
  return encodeURIComponent(name).replace(/[.!')]$/, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
}

/** The earliest version that holds it all. An older release would pass over what it lacks, and give another answer. */
function versionFor(input: Input, cluster?: string): number {
  if (input.now) return 3;
  return input.changes || cluster !== undefined ? 2 : 1;
}

/** The input as JSON, a piece at a time. A large one is then worked on only until it proves too large for a link. */
function* jsonPieces({ job, hosts, workload, ...rest }: Input): Generator<string> {
  const pieceLength = 1 << 16;
  yield "{";
  for (const [name, text] of Object.entries({ job, hosts, workload })) {
    yield `"${name}":"`;
    for (let start = 0; start < text.length; start += pieceLength)
      yield JSON.stringify(text.slice(start, start + pieceLength)).slice(1, -1);
    yield '",';
  }
  yield JSON.stringify(rest).slice(1);
}

function streamOf(pieces: Iterator<string>): ReadableStream<BufferSource> {
  return new ReadableStream({
    pull(controller): void {
      const next = pieces.next();
      if (next.done) controller.close();
      else controller.enqueue(new TextEncoder().encode(next.value));
    },
  });
}

function toBase64URL(bytes: Uint8Array): string {
  const base64 = btoa(String.fromCharCode(...bytes));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64URL(text: string): Uint8Array<ArrayBuffer> {
  const base64 = text.replaceAll("-", "+").replaceAll("_", "/");
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/** Reads a fragment. The error's message says what is wrong with it. */
export async function fromFragment(fragment: string): Promise<{ input: Input; view: View; cluster?: string }> {
  const fields = new URLSearchParams(fragment.slice(1).replace(trailingPunctuation, ""));
  const data = fields.get("v1") ?? fields.get("v2") ?? fields.get("v3");
  if (data === null && /^#v\d+=/.test(fragment)) throw new Error("This link was made by a later release of spanplan.");
  try {
    const packed = new Blob([fromBase64URL(data ?? "")]);
    const unpacking = packed.stream().pipeThrough(new DecompressionStream("deflate-raw"));
    const unpacked = await readUpTo(unpacking, largestUnpacked);
    if (unpacked) {
      const json = await unpacked.text();
      return {
        input: toInput(JSON.parse(json)),
        view: toView(fields.get("view")),
        cluster: fields.get("cluster") ?? undefined,
      };
    }
  } catch {
    throw new Error("This link is damaged: it may have been cut short when it was copied.");
  }
  throw new Error("This link unpacks to more than the limit of 64 MiB.");
}

async function readUpTo(stream: ReadableStream<Uint8Array<ArrayBuffer>>, limit: number): Promise<Blob | undefined> {
  const reader = stream.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value);
    size += next.value.length;
    if (size > limit) {
      await reader.cancel();
      return undefined;
    }
  }
  return new Blob(chunks);
}
