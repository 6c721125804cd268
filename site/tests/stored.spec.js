// What an earlier release stored opens whole. Commit 8fe5e7f made all samples but draft-v2.json, and gave these answers.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./browser.js";
import { expect, test } from "./fixtures.js";

test.use({ serviceWorkers: "block" });

const sample = (name) => readFileSync(new URL(`testdata/${name}`, import.meta.url), "utf8").trim();
const format = (name) => join(root, "planner/testdata/formats", name);

/** The link, the scenario file and the own draft all hold this work. */
async function expectTheWork(page, playground) {
  const texts = {
    Job: ["bsub -n 2 -J first ./a.out", "bsub -n 6 -W 60 -J second ./b.out"],
    Hosts: ["host maxslots slots", "a 8 6", "b 4 4"],
    Policy: ["projects: [{path: default, members: [u1], share: {slots: 12}}]"],
    Workload: [
      "Job <7>, Job Name <next>, User <u1>, Project <default>, Status <PEND>, Queue <normal>, Command <./c.out>",
      "Sat Dec 26 09:30:00: Submitted from host <login>, CWD <$HOME>, 6 Task(s);",
    ],
    Changes: ["close a"],
  };
  for (const [name, lines] of Object.entries(texts))
    await expect(playground.editor(name).locator(".cm-line")).toHaveText(lines);
  await expect(page.getByLabel("Submitted by")).toHaveValue("u1");
  await expect(page.getByLabel("Job id")).toHaveValue("7");
  await expect(page.getByLabel("Dialect")).toHaveValue("lsf");
  await expect(playground.part("settings")).toContainText(/changed: .*reserve/);
  await expect(page.locator("#reserve")).toHaveValue("task");
  await expect(playground.button("Triage")).toHaveAttribute("aria-pressed", "true");
  await expect(playground.verdict).toContainText("1 job loses room");
}

test("a link of version 2 opens whole", async ({ page, site, playground }) => {
  await page.goto(site.url + sample("link-v2.txt"));
  await expectTheWork(page, playground);
});

test("a scenario file of version 2 opens whole", async ({ page, playground }) => {
  await playground.open();
  await page.locator("input[type=file]").setInputFiles(format("scenario-v2.txtar"));
  await expectTheWork(page, playground);
});

test("each entry of Recent opens whole", async ({ page, playground }) => {
  const entries = Object.entries(JSON.parse(sample("recent-v1.json")));
  await page.addInitScript((all) => all.forEach(([key, value]) => localStorage.setItem(key, value)), entries);
  await playground.open();
  await expectTheWork(page, playground);

  expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toContain("draft.v1");
  await playground.button("Recent").click();
  await expect(page.locator(".recent li")).toHaveText([
    /^bsub -n 3 .\/example Opened, then edited · 4 lines of hosts · .*2026/,
    /^bsub -n 2 -J first .* Your own · 3 lines of hosts · .*2026/,
  ]);
  await page.getByRole("button", { name: /^bsub -n 3/ }).click();
  await expect(playground.editor("Job")).toHaveText("bsub -n 3 ./example");
  await expect(playground.editor("Hosts").locator(".cm-line")).toHaveText(["host slots", "a 8", "b 4", "c 3"]);
  await expect(playground.verdict).toContainText(/xce rules.*3 tasks on 1 host/);
});

test("a draft of version 2 opens whole, with its trial and its example", async ({ page, site, playground }) => {
  await page.goto(`${site.url}manual/`);
  await page.evaluate(
    async ({ local, drafts }) => {
      Object.assign(localStorage, local);
      const opening = indexedDB.open("spanplan");
      opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("drafts.v2");
        for (const [key, draft] of Object.entries(drafts)) store.put(draft, key);
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
    },
    JSON.parse(sample("draft-v2.json")),
  );
  await playground.open();
  await expectTheWork(page, playground);
  await playground.button("Plan").click();
  await expect(playground.part("trial")).toContainText("bmod -n 3 7");
  await playground.button("Recent").click();
  await page.getByRole("button", { name: /^bsub -n 3/ }).click();
  await expect(playground.part("example")).toContainText("in Hosts is an example");
});

test("a link of version 2 opens on its site's capture of format 1", async ({ page, site, playground }) => {
  const capture = readFileSync(format("capture-v1.txt"));
  site.intercept = (name, built) =>
    ({ "index.html": String(built).replace('lang="en"', 'lang="en" data-cluster'), "cluster.txt": capture })[name];
  await page.goto(site.url + sample("link-v2-cluster.txt"));
  await expect(playground.editor("Job")).toHaveText("bsub -q normal -n 4");
  await expect(page.locator(".cluster-card")).toContainText("bigsite");
  await expect(playground.verdict).toContainText(/lsf rules.*4 tasks on 1 host/);
  await expect(page.getByRole("alert")).toHaveCount(0);
});
