// The packaged binary.

import { expect, test } from "@playwright/test";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "./browser.js";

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
      "content-encoding": "br",
      "content-type": "application/wasm",
      vary: "Accept-Encoding",
    });
    const plain = await fetch(module.url(), { headers: { "Accept-Encoding": "identity" } });
    expect(plain.headers.get("content-encoding")).toBeNull();
    expect(WebAssembly.validate(await plain.arrayBuffer())).toBe(true);
    expect((await page.goto(`${address}manual/no/such/page`)).status()).toBe(404);
    await page.getByRole("link", { name: "the manual" }).click();
    await expect(page).toHaveURL(`${address}manual/`);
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
