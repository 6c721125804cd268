// The Worker on Cloudflare's runtime.

import { expect, test } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { examples, natively, root } from "./browser.js";
import { largestInputs } from "./largest-inputs.js";

// This wraps the Worker, and tells how large the last request's module has grown. WebAssembly never shrinks.
const measuring = `import worker from "./main.mjs";
  let memory;
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, parameters) {
      const instance = new Instance(...parameters);
      memory = instance.exports.mem;
      return instance;
    },
  });
  export default {
    fetch: (request, ...rest) =>
      request.url.endsWith("/memory") ? Response.json(memory.buffer.byteLength) : worker.fetch(request, ...rest),
  };`;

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
            (name = "measuring.mjs", esModule = embed "measuring.mjs"),
            (name = "main.mjs", esModule = embed ${setting("main")}),
            (name = "worker.mjs", esModule = embed "worker.mjs"),
            (name = "runtime.mjs", esModule = embed "runtime.mjs"),
            (name = "wasm_exec.js", esModule = embed "wasm_exec.js"),
            (name = "app.wasm", wasm = embed "app.wasm")]))],
        sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "api")]);`;
    writeFileSync(join(folder, "config.capnp"), config);
    writeFileSync(join(folder, "measuring.mjs"), measuring);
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

  test("stays under 100 MB at its limits, and refuses what is past them", async () => {
    test.setTimeout(240_000);
    for (const [what, route, input, summary] of largestInputs()) {
      const answer = await (await post(route, input)).json();
      const megabytes = (await (await fetch(`${api}memory`)).json()) / 1e6;
      console.log(`${megabytes.toFixed(0)} MB: ${what}`);
      expect.soft(answer.summary ?? answer.units, what).toMatch(summary);
      expect.soft(megabytes, what).toBeLessThan(100);
    }
  });

  test("leaves missing paths and caching to Cloudflare's own files", () => {
    const read = (name) => readFileSync(join(folder, name), "utf8");
    expect(read("wrangler.toml")).toContain('not_found_handling = "404-page"');
    expect(read("site/404.html")).toContain("There is no such page");
    expect(read("site/_headers")).toMatch(/^\/assets\/\*\n +Cache-Control: .*immutable$/m);
  });

  test("gives each of 50 concurrent requests its own answer", async () => {
    const counts = Array.from({ length: 50 }, (_, i) => i + 1);
    const answers = await Promise.all(
      counts.map(async (n) => (await post("plan", { job: `bsub -n ${n}`, hosts: "64" })).json()),
    );
    expect(answers.map((answer) => answer.tasks)).toEqual(counts);
  });
});
