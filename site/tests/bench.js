// Typing against 10,000 hosts in Chromium, beside the command line on the same table. Then a large site's capture.

import { chromium } from "@playwright/test";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bhosts, cli, launchOptions, root, serveCluster, serveSite } from "./browser.js";

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const table = join(root, "dist/bench/browser-hosts.txt");
mkdirSync(join(table, ".."), { recursive: true });
writeFileSync(table, bhosts(10_000));

const site = await serveSite();
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
// Times each plan from the message that asks for it to the one that answers.
await page.addInitScript(() => {
  window.plans = [];
  window.Worker = class extends Worker {
    asked = [];
    constructor(address) {
      super(address);
      this.addEventListener("message", ({ data }) => {
        if (data.kind === "progress") return;
        const [method, start] = this.asked.shift();
        if (method === "plan") window.plans.push(performance.now() - start);
      });
    }
    postMessage(message) {
      if (message.method) this.asked.push([message.method, performance.now()]);
      super.postMessage(message);
    }
  };
});
await page.goto(site.url);
await page.locator("[data-loads]").waitFor();
await page.locator("input[type=file]").setInputFiles(table);
await page.getByText("10,000 hosts, ").waitFor();
await page.getByLabel("Dialect").selectOption("xce");
const job = page.getByRole("textbox", { name: "Job", exact: true });
await job.fill('bsub -R "span[ptile=16]" -n 4096');
await page.getByText("4,096 tasks on 256 hosts").waitFor();
await page.waitForTimeout(3000);

const loads = () => page.locator("[data-verdict]").getAttribute("data-loads");
const loadsBefore = await loads();
await page.evaluate(() => {
  window.plans = [];
  window.longTasks = [];
  new PerformanceObserver((list) => window.longTasks.push(...list.getEntries().map((task) => task.duration))).observe({
    entryTypes: ["longtask"],
  });
});

const native = [];
for (let edit = 0; edit < 21; edit++) {
  await page.keyboard.press("Shift+ArrowLeft");
  await page.keyboard.type(edit % 2 ? "6" : "5");
  await page.waitForTimeout(500);
  const start = performance.now();
  spawnSync(cli, ["plan", "--json", "--hosts", table, "-n", "4096", "-R", "span[ptile=16]"], { stdio: "ignore" });
  native.push(performance.now() - start);
}
const replanning = median(await page.evaluate(() => window.plans));
// Then at a typist's pace, through errors, completions, a fit and a pend.
await page.keyboard.type(" -R 'select[slots>2] rusage[mem=2G]' -n 4000000", { delay: 90 });
await page.locator("[data-verdict=pends]").waitFor();
await page.waitForTimeout(1000);

const longTasks = await page.evaluate(() => window.longTasks);
const ratio = replanning / median(native);
const reloads = (await loads()) - loadsBefore;
const times = `${replanning.toFixed(1)} / ${median(native).toFixed(1)} ms = ${ratio.toFixed(2)}×`;
console.log(`planning again in Chromium / a whole native run, 10,000 hosts: ${times}`);
console.log(`main-thread tasks above 50 ms while typing: [${longTasks}]`);
console.log(`times the table was read again: ${reloads}`);

await page.close();

// The large site that build/bench wrote: opened, planned on, mapped, judged, and one job opened.
const capture = join(root, "dist/bench/site-1/capture.txt");
const never = readFileSync(join(root, "dist/bench/site-1/never.txt"), "utf8").trim().split("\n");

/** Prints how long a step takes, and the longest time for which it holds up the page. */
async function measure(page, label, step) {
  await page.evaluate(() => (window.longTasks = []));
  const start = performance.now();
  await step();
  const seconds = (performance.now() - start) / 1000;
  // What is drawn just after an answer counts too.
  await page.waitForTimeout(1000);
  const longest = Math.max(0, ...(await page.evaluate(() => window.longTasks)));
  console.log(`${label}: ${seconds.toFixed(1)} s; the longest main-thread task, ${longest || "under 50"} ms`);
}

/** `prepare` is not timed, and gives the step that opens the capture. */
async function measureCapture(how, prepare) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  page.setDefaultTimeout(300_000);
  await page.addInitScript(() => {
    window.longTasks = [];
    new PerformanceObserver((list) => window.longTasks.push(...list.getEntries().map((task) => task.duration))).observe(
      { entryTypes: ["longtask"] },
    );
  });
  const button = (name) => page.getByRole("button", { name, exact: true });
  const open = await prepare(page);
  await measure(page, `capture.txt ${how}, to a first answer`, async () => {
    await open();
    await page.getByRole("textbox", { name: "Job", exact: true }).fill("");
    await page.keyboard.type("bsub -n 8 -W 30", { delay: 90 });
    await page.locator(".job-chooser").waitFor();
  });
  await measure(page, `capture.txt ${how}, the sizes of all queues`, async () => {
    await button("Available").click();
    await page.locator("[data-part=sizes]").waitFor();
  });
  await measure(page, `capture.txt ${how}, then one queue's map`, () => page.getByRole("grid").waitFor());
  await measure(page, `capture.txt ${how}, a triage`, async () => {
    await button("Triage").click();
    await page.getByText("Of 60,000 pending jobs").waitFor();
  });
  // A wrong triage must not pass as a fast one.
  await button(`${never.length.toLocaleString("en-US")} will never start`).click({ timeout: 10_000 });
  await page.getByText(`${never.length.toLocaleString("en-US")} of 60,000 jobs`).waitFor();
  await measure(page, `capture.txt ${how}, one job of that triage`, async () => {
    await page.locator("[data-job]").first().click();
    await page.locator("[data-verdict] .tag", { hasText: /^job \d/ }).waitFor();
  });
  await page.close();
}

const server = await serveCluster(capture);
try {
  await measureCapture("from serve", (page) => () => page.goto(server.url));
  await measureCapture("as a file", async (page) => {
    await page.goto(site.url);
    await page.locator("[data-loads]").waitFor();
    return () => page.locator("input[type=file]").setInputFiles(capture);
  });
} finally {
  server.close();
  await browser.close();
  site.close();
}
