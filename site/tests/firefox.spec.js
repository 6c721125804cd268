// A smoke test in Firefox, as many clusters' users run its ESR. Playwright drives only a build of its own,
// so a script is added to the page, and reports back.

import { expect, test } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fragmentOf, serveSite } from "./browser.js";
import { fragmented } from "./fixtures.js";

async function inPage() {
  const found = async (selector) => {
    while (!document.querySelector(selector)) await new Promise((resolve) => setTimeout(resolve, 50));
    return document.querySelector(selector);
  };
  const pends = await found("[data-verdict=pends]");
  const seen = { pends: pends.textContent, colour: getComputedStyle(pends).backgroundColor };
  (await found("[aria-label='Apply fix 1']")).click();
  seen.fits = (await found("[data-verdict=fits]")).textContent;
  seen.job = (await found(".cm-content")).textContent;
  await fetch(`seen/${encodeURIComponent(JSON.stringify(seen))}`);
}

// A new profile would look for updates and portals. With the test's own server as its proxy, nothing leaves the machine.
const preferences = { "network.proxy.type": 1, "network.proxy.ssl": "127.0.0.1", "network.proxy.http": "127.0.0.1" };

test("Firefox opens a link, plans in colour, and applies a fix", async () => {
  const site = await serveSite();
  const seen = new Promise((resolve) => {
    site.intercept = (name, file) => {
      if (name === "index.html") return String(file).replace("</body>", '<script src="smoke.js"></script></body>');
      if (name === "smoke.js") return `(${inPage})()`;
      if (name.startsWith("seen/")) resolve(JSON.parse(decodeURIComponent(name.slice("seen/".length))));
    };
  });
  const profile = test.info().outputPath("profile");
  mkdirSync(profile, { recursive: true });
  const { port } = new URL(site.url);
  const all = { ...preferences, "network.proxy.ssl_port": Number(port), "network.proxy.http_port": Number(port) };
  const lines = Object.entries(all).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`);
  writeFileSync(join(profile, "user.js"), lines.join("\n"));
  const flags = ["--headless", "--no-remote", "--profile", profile, site.url + fragmentOf(fragmented)];
  const browser = spawn(process.env.FIREFOX, flags, { stdio: "ignore", timeout: 80_000 });
  try {
    expect(await Promise.race([seen, once(browser, "exit")])).toEqual({
      pends: expect.stringContaining("10 slots are free, but at most 5 on one host"),
      colour: "rgb(253, 242, 220)",
      fits: expect.stringContaining("Fits now: 5 tasks"),
      job: "bsub -n 5 -R 'span[hosts=1]' ./a.out",
    });
  } finally {
    browser.kill();
    site.close();
  }
});
