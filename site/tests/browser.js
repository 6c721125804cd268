// What the tests, the benchmark and the screenshot share.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateRawSync } from "node:zlib";

export const root = fileURLToPath(new URL("../../", import.meta.url));
export const cli = join(root, "dist/bin/spanplan");

export const launchOptions = {
  executablePath: process.env.CHROME,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
};

const types = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

/**
 * Serves the built site as the plainest static host would: under a sub-path, and with no type for WebAssembly.
 * `intercept` may answer in place of a file, or hold it back. `status` and `headers` go with every answer, once set.
 * The file that `pause` names stops half way, until its promise settles.
 */
export async function serveSite() {
  const prefix = "/tools/spanplan/";
  const site = { requests: [], intercept: () => undefined };
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    const name = path.slice(prefix.length).replace(/(^|\/)$/, "$1index.html");
    site.requests.push(path);
    const file = path.startsWith(prefix) ? await readFile(join(root, "dist/site", name)).catch(() => null) : null;
    const body = (await site.intercept(name, file)) ?? file;
    const type = types[extname(name)] ?? "application/octet-stream";
    const headers = { "Content-Type": type, "Cache-Control": "no-store", ...site.headers };
    response.writeHead(site.status ?? (body ? 200 : 404), headers);
    if (site.pause?.name !== name) return response.end(body || "");
    const half = body.length >> 1;
    response.write(body.slice(0, half));
    await site.pause.until;
    response.end(body.slice(half));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  site.url = `http://127.0.0.1:${server.address().port}${prefix}`;
  site.close = () => server.close().closeAllConnections();
  return site;
}

/** Runs spanplan serve on the built site and a cluster file. */
export async function serveCluster(file) {
  const flags = ["--addr", "127.0.0.1:0", "--site", join(root, "dist/site"), "--cluster", file];
  const server = spawn(cli, ["serve", ...flags]);
  const [url] = String(await once(server.stdout, "data")).match(/http:\S+/);
  return { url, close: () => server.kill("SIGKILL") };
}

export function fragmentOf(input) {
  return `#v${input.changes ? 2 : 1}=${deflateRawSync(JSON.stringify(input)).toString("base64url")}`;
}

/** Every example of the gallery and the manual. */
export function examples() {
  return JSON.parse(readFileSync(join(root, "dist/tmp/examples.json"), "utf8"));
}

/** The command line's answer, whatever its exit status. */
export function natively(command, input) {
  const options = { input: JSON.stringify(input), maxBuffer: 1 << 28 };
  try {
    return JSON.parse(execFileSync(cli, [command, "--input", "-", "--json"], options));
  } catch (error) {
    return JSON.parse(error.stdout);
  }
}

/** The output of bhosts for a busy cluster. */
export function bhosts(count) {
  const rows = Array.from({ length: count }, (_, i) => {
    const used = (i * 7919) % 65;
    const name = `node${String(i).padStart(6, "0")}`.padEnd(19);
    const jobs = String(used).padStart(7);
    return `${name}${(used === 64 ? "closed" : "ok").padEnd(16)}-     64${jobs}${jobs}      0      0      0`;
  });
  return `HOST_NAME          STATUS       JL/U    MAX  NJOBS    RUN  SSUSP  USUSP    RSV\n${rows.join("\n")}\n`;
}
