// The Worker on Cloudflare's runtime, and the packaged binary.

import { expect, test } from "@playwright/test";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { examples, natively, root } from "./browser.js";

test.describe("the Worker", () => {
  let runtime, folder, api;
  const post = (route, body) =>
    fetch(api + route, { method: "POST", body: typeof body === "string" ? body : JSON.stringify(body) });

  test.beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "spanplan-worker-"));
    cpSync(join(root, "dist/worker"), folder, { recursive: true });
    const setting = (name) => readFileSync(join(folder, "wrangler.toml"), "utf8").match(`${name} = (".*")`)[1];
    // A network that allows nothing stands in for the internet.
    const config = `using Workerd = import "/workerd/workerd.capnp";
      const config :Workerd.Config = (
        services = [
          (name = "internet", network = (allow = [])),
          (name = "api", worker = (compatibilityDate = ${setting("compatibility_date")}, modules = [
            (name = "worker.mjs", esModule = embed ${setting("main")}),
            (name = "runtime.mjs", esModule = embed "runtime.mjs"),
            (name = "wasm_exec.js", esModule = embed "wasm_exec.js"),
            (name = "app.wasm", wasm = embed "app.wasm")]))],
        sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "api")]);`;
    writeFileSync(join(folder, "config.capnp"), config);
    const program = createRequire(import.meta.url)("workerd").default;
    runtime = spawn(program, ["serve", "config.capnp", "--control-fd=3"], {
      cwd: folder,
      stdio: ["ignore", "inherit", "inherit", "pipe"],
    });
    const [listening] = await once(runtime.stdio[3], "data");
    api = `http://127.0.0.1:${JSON.parse(listening).port}/api/v1/`;
  });

  test.afterAll(() => {
    runtime.kill("SIGKILL");
    rmSync(folder, { recursive: true });
  });

  test("gives every example the same JSON as natively", async () => {
    for (const { input, view, title } of examples())
      expect(await (await post(view, input)).json(), title).toEqual(natively(view, input));
  });

  test("is clear about bad requests", async () => {
    for (const [response, status, message] of [
      [await post("plan", "{"), 400, "not an Input"],
      [await fetch(`${api}plan`), 405, "only POST"],
      [await post("plan", " ".repeat((8 << 20) + 1)), 413, "8 MiB"],
    ]) {
      expect([response.status, (await response.json()).error]).toEqual([status, expect.stringContaining(message)]);
    }
    expect((await (await fetch(`${api}openapi.json`)).json()).paths).toHaveProperty(["/api/v1/plan"]);
  });

  test("takes 50,000 hosts and no more", async () => {
    expect((await (await post("plan", { job: "bsub -n 50000", hosts: "n[1-50000] 1" })).json()).tasks).toBe(50_000);
    expect((await (await post("plan", { job: "bsub", hosts: "n[1-50001] 1" })).json()).summary).toContain(
      "limit of 50,000 hosts",
    );
  });

  test("gives each of 50 concurrent requests its own answer", async () => {
    const counts = Array.from({ length: 50 }, (_, i) => i + 1);
    const answers = await Promise.all(
      counts.map(async (n) => (await post("plan", { job: `bsub -n ${n}`, hosts: "64" })).json()),
    );
    expect(answers.map((answer) => answer.tasks)).toEqual(counts);
  });
});

test("the packaged binary serves the site and the API from anywhere, and stops cleanly", async ({ page }) => {
  const dist = join(root, "dist");
  const archives = readdirSync(dist).filter((name) => name.endsWith(".tar.gz"));
  const newest = archives.sort((a, b) => statSync(join(dist, b)).mtimeMs - statSync(join(dist, a)).mtimeMs)[0];
  const folder = mkdtempSync(join(tmpdir(), "spanplan-package-"));
  execFileSync("tar", ["xzf", join(dist, newest)], { cwd: folder });
  const server = spawn("./spanplan", ["serve", "--addr", "127.0.0.1:0"], { cwd: folder });
  try {
    const [address] = String(await once(server.stdout, "data")).match(/http:\S+/);
    const loading = page.waitForResponse(/\.wasm$/);
    await page.goto(address);
    await expect(page.locator("[data-loads]")).toHaveAttribute("data-verdict", "fits");
    const module = await loading;
    expect(module.headers()).toMatchObject({
      "content-encoding": "gzip",
      "content-type": "application/wasm",
      vary: "Accept-Encoding",
    });
    const plain = await fetch(module.url(), { headers: { "Accept-Encoding": "identity" } });
    expect(plain.headers.get("content-encoding")).toBeNull();
    expect(WebAssembly.validate(await plain.arrayBuffer())).toBe(true);
    expect(await (await fetch(`${address}manual/span/`)).text()).toContain("ptile");
    expect(
      (await (await fetch(`${address}api/v1/plan`, { method: "POST", body: '{"job":"bsub"}' })).json()).verdict,
    ).toBe("accepted");
    await page.close();
    server.kill("SIGTERM");
    expect(await once(server, "exit")).toEqual([0, null]);
  } finally {
    server.kill("SIGKILL");
    rmSync(folder, { recursive: true });
  }
});
