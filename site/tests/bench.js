// Typing against 10,000 hosts in Chromium, beside the command line on the same table.

import { chromium } from "@playwright/test";
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bhosts, cli, launchOptions, root, serveSite } from "./browser.js";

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
await page.getByText("the dialect is now lsf").waitFor();
await page.getByRole("button", { name: "Undo" }).click();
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

// The backlog that build/bench wrote: opened, judged, filtered, paged, and one job opened and left.
const button = (name) => page.getByRole("button", { name, exact: true });
await job.fill("");
await page.getByLabel("Dialect").selectOption("lsf");
await page.evaluate(() => (window.longTasks = []));
await button("Triage").click();
const start = performance.now();
await page.locator("input[type=file]").setInputFiles(join(root, "dist/bench/backlog-2000.txt"));
await page.getByText("Of 5,000 pending jobs").waitFor();
console.log(
  `a triage of 5,000 jobs in Chromium, from the file to the answer: ${Math.round(performance.now() - start)} ms`,
);
await button("Next").click();
await button("User").click();
await page.getByRole("combobox", { name: "Queue" }).selectOption("q1");
await page.waitForTimeout(1000);
await page.locator("[data-job]").first().click();
await page.locator("[data-part=funnel], [data-part=hosts]").first().waitFor();
await page.goBack();
await page.waitForTimeout(1500);
console.log(`main-thread tasks above 50 ms in that triage: [${await page.evaluate(() => window.longTasks)}]`);
await browser.close();
site.close();
