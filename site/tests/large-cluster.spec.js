// A large cluster file: its progress is shown, it is read once, and it stays out of the editors.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bhosts, root } from "./browser.js";
import { expect, test } from "./fixtures.js";

test.use({ serviceWorkers: "block" });

const backlog = readFileSync(join(root, "planner/testdata/recorded/rules/s2-backlog.txt"), "utf8");

/** Gives the site a cluster file. `site.cluster` is its text. */
function giveCluster(site, text) {
  site.cluster = text;
  site.intercept = async (name, built) => {
    if (name.endsWith(".wasm")) await site.planner;
    return { "index.html": String(built).replace('lang="en"', 'lang="en" data-cluster'), "cluster.txt": site.cluster }[
      name
    ];
  };
}

/** Keeps new workers from starting, until the function that it gives is called. */
function holdPlanner(site) {
  let release;
  site.planner = new Promise((resolve) => (release = resolve));
  return release;
}

/** Gives a function that tells how often a worker has been handed a cluster file. */
async function countReads(page) {
  await page.addInitScript(() => {
    window.reads = 0;
    window.Worker = class extends Worker {
      postMessage(message) {
        if (message.method === "cluster") window.reads++;
        super.postMessage(message);
      }
    };
  });
  return () => page.evaluate(() => window.reads);
}

test("progress is shown while a cluster is downloaded, read and triaged", async ({ page, site, playground }) => {
  const reads = await countReads(page);
  giveCluster(site, backlog);
  let sendRest;
  site.pause = { name: "cluster.txt", until: new Promise((resolve) => (sendRest = resolve)) };
  site.headers = { "X-Unpacked-Length": Buffer.byteLength(backlog) };
  let startPlanner = holdPlanner(site);
  await page.goto(site.url);

  const download = page.getByRole("progressbar", { name: "Downloading the cluster" });
  await expect(download).toHaveAttribute("value", /^0\.[0-5]/);
  await playground.editor("Job").pressSequentially("bsub -n 1");
  await expect(playground.editor("Job")).toHaveText("bsub -n 1");
  sendRest();
  await expect(page.getByRole("progressbar", { name: "Reading the cluster" })).toBeVisible();
  startPlanner();
  await playground.answered();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  expect(await reads()).toBe(1);

  // The triage has a worker of its own, which an edit leaves to its reading.
  startPlanner = holdPlanner(site);
  await playground.button("Triage").click();
  await expect(playground.verdict).toContainText("Reading the jobs…");
  await expect(page.getByRole("progressbar", { name: "Jobs done" })).toBeVisible();
  await playground.editor("Job").fill("");
  startPlanner();
  await expect(playground.verdict).toContainText("Of 11 pending jobs, 3 will never start");
  await playground.button("594").click();
  await expect(playground.verdict).toContainText("outlook: never");
  expect(await reads()).toBe(2);
});

test("a cluster is read again only when its ETag changes", async ({ page, site, playground }) => {
  const reads = await countReads(page);
  const card = page.locator(".cluster-card");
  giveCluster(site, bhosts(10));
  site.headers = { ETag: '"1"' };
  await playground.open();
  // What is available has a worker of its own, which reads the file too.
  await expect(playground.verdict).toContainText("can start now");
  expect(await reads()).toBe(2);

  site.cluster = bhosts(20);
  const answered = page.waitForResponse(/cluster\.txt/);
  await playground.button("Refresh").click();
  await answered;
  await playground.paste("Job", "bsub -n 2");
  await expect(playground.verdict).toHaveAttribute("data-verdict", "fits");
  await expect(card).toContainText("10 hosts");

  site.headers = { ETag: '"2"' };
  await playground.button("Refresh").click();
  await expect(card).toContainText("20 hosts");
  await expect(playground.verdict).toHaveAttribute("data-loads", "2");
  expect(await reads()).toBe(3);
});

test("a log is as old as its own date says, however new its file", async ({ page, site, playground }) => {
  await page.clock.setFixedTime("2026-03-05T09:00:00Z");
  giveCluster(site, `$ date\nMon Mar  2 08:00:00 UTC 2026\n$ bhosts -w\n${bhosts(10)}`);
  site.headers = { "Last-Modified": "Thu, 05 Mar 2026 09:00:00 GMT" };
  await playground.open();
  await expect(page.locator(".cluster-card")).toContainText(/as captured 3 days ago.*stale/);
});

test("a failed bjobs is not taken for an empty backlog", async ({ page, site, playground }) => {
  const failure = "LSF is down. Please wait ...";
  giveCluster(site, `$ bhosts -w\n${bhosts(10)}$ bjobs -u all -p -l\n${failure}\n`);
  await playground.open();
  await expect(page.locator(".cluster-card")).toContainText(/incomplete: bjobs.*failed/);
  await playground.button("Triage").click();
  await expect(playground.verdict).toContainText(/Which jobs are pending is not known: bjobs.*failed/);
  await expect(playground.verdict).not.toHaveAttribute("data-verdict", "fits");
});

test("a large file becomes the cluster, and is in no editor or link", async ({ page, playground }) => {
  const reads = await countReads(page);
  const card = page.locator(".cluster-card");
  const open = (name, text) =>
    page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  const capture = `# spanplan capture 2026-03-02T08:00:00Z\n$ bhosts -w\n${bhosts(60_000)}$\n`;
  await playground.open({ job: "bsub -n 640 -R 'span[ptile=64]'", hosts: "small 4" });

  await open("cut.txt", capture);
  await expect(page.getByRole("alert")).toContainText("The file was not opened");
  await expect(playground.editor("Hosts")).toHaveText("small 4");

  const readsBefore = await reads();
  await open("large.txt", `${capture}# end of capture\n`);
  await expect(card).toContainText("60,000 hosts");
  await expect(playground.verdict).toContainText("640 tasks on 10 hosts");
  await expect(playground.editor("Hosts")).not.toContainText("HOST_NAME");
  await expect(page).toHaveURL(/#v2=.{50,200}&cluster=/);
  expect((await playground.drafts()).length).toBeLessThan(2000);
  expect(await reads()).toBe(readsBefore + 1);

  await playground.button("Close the file").click();
  await expect(playground.verdict).toHaveAttribute("data-verdict", "accepted");
});
