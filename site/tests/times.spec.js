import { readFileSync } from "node:fs";
import { fragmentOf } from "./browser.js";
import { expect, test } from "./fixtures.js";

const busy = {
  job: "bsub -n 4 -W 60 -J first\nbsub -n 4 -W 30 -J mine",
  hosts: "host maxslots slots\nn1 4 0",
  workload: "job user hosts time_left\n7 ana 4*n1 1h",
  now: "2026-03-02 10:00",
};

/** Submissions that each take the whole of a host for an hour. */
const backlog = (jobs) => "bsub -n 4 -W 60\n".repeat(jobs);

test("a small backlog has its time with the verdict, and a timeline in words", async ({ page, playground }) => {
  await playground.open(busy);
  await expect(playground.verdict).toContainText("Starts about 12:00, in 2 h");
  expect(page.workers()).toHaveLength(1);
  await playground.unfold("wait");
  const rows = page.getByRole("list", { name: "Timeline of the wait" }).getByRole("listitem");
  await expect(rows.last()).toContainText(/This job.*12:00/);
  await expect(rows.first()).toContainText("11:00");
  await playground.unfold("spans");
  await expect(page.locator(".spans .current")).toContainText("about 12:00");
});

test("now is a setting, and lasts in the link", async ({ page, playground }) => {
  await playground.open(busy);
  await playground.unfold("settings");
  await playground.editor("Now").fill("2026-03-02 14:00");
  await expect(playground.verdict).toContainText("about 16:00");
  await expect(page).toHaveURL(/#v3=/);
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await expect(playground.verdict).toContainText("about 16:00");
});

test("a large backlog's time follows its verdict, and is in the reply", async ({ page, playground }) => {
  await playground.open({ ...busy, job: backlog(240) });
  await expect(playground.verdict).toContainText("239 jobs go first");
  expect(await playground.copyReply()).toContain("12 March");
  await playground.unfold("spans");
  await expect(page.locator(".spans .current")).toContainText("12 March");
});

test("after a change is tried on a large backlog, the reply on the job as pasted has its time", async ({
  page,
  playground,
}) => {
  const record = (id) => `Job <${id}>, User <bo>, Status <PEND>, Queue <normal>, Command <./go>
Mon Mar  2 09:00:00: Submitted from host <a>, CWD <$HOME>, 4 Task(s), Requested Resources <span[hosts=1]>;
 RUNLIMIT
 60.0 min
`;
  const job = Array.from({ length: 240 }, (_, i) => record(100 + i)).join("\n");
  await playground.open({ ...busy, job, job_id: "339" });
  await expect(playground.verdict).toContainText("239 jobs go first");
  await playground.unfold("spans");
  await playground.button("Use no span").click();
  await expect(page.locator(".spans .current")).toContainText("no span");
  expect(await playground.copyReply("Reply on the job as pasted")).toMatch(/We expect it to start .*12 March/);
});

test.describe("while the times are sought", () => {
  test.use({ serviceWorkers: "block" });

  test("an edit is answered, no old time stays, and Cancel keeps the verdict", async ({ page, site, playground }) => {
    await playground.open(busy);
    await expect(playground.verdict).toContainText("Starts");
    // The worker that finds the times cannot start until this settles.
    let release;
    const held = new Promise((resolve) => (release = resolve));
    site.intercept = (name) => (name.endsWith(".wasm") ? held : undefined);
    await playground.paste("Job", backlog(240));
    await expect(page.getByRole("progressbar", { name: "Finding start times" })).toBeVisible();
    await expect(playground.verdict).not.toContainText("Starts");
    await playground.paste("Job", busy.job);
    await expect(playground.verdict).toContainText("Starts about 12:00");
    await playground.paste("Job", backlog(230));
    await playground.button("Cancel").click();
    await expect(playground.verdict).toHaveAttribute("data-verdict", "pends");
    await expect(page.getByRole("progressbar")).toHaveCount(0);
    expect(await playground.copyReply()).toContain("we cannot say when");
    release();
    await playground.button("Start again").click();
    await expect(playground.verdict).toContainText("229 jobs go first");
  });
});

test("a forecast names its short bars, and finds one of many jobs", async ({ page, site }) => {
  const job = `bsub -n 4 -W 1 -J brief\n${backlog(60)}bsub -n 4 -W 5 -J needle`;
  await page.goto(`${site.url}${fragmentOf({ ...busy, job })}&view=forecast`);
  await expect(page.locator(".captions")).toContainText("brief");
  await expect(page.locator(".forecast-start").first()).toContainText("about 11:00");
  await page.getByRole("textbox", { name: "Find a job or a queue" }).fill("needle");
  await expect(page.locator(".jobs > li")).toHaveCount(1);
});

test("a large triage gets its times, which sort and are saved", async ({ page, site, playground }) => {
  await page.goto(`${site.url}${fragmentOf({ ...busy, job: backlog(240) })}&view=triage`);
  const firstRow = playground.part("jobs").locator("tbody tr").first();
  await expect(firstRow).toContainText("about 11:00");
  await playground.button("Starts").click();
  await playground.button("Starts").click();
  await expect(firstRow).toContainText(/#240.*12 March/);
  const saving = page.waitForEvent("download");
  await playground.button("Save as CSV").click();
  expect(readFileSync(await (await saving).path(), "utf8")).toContain("about 11:00");
});

test("maintenance lists the jobs hit, with replies, and whose start moves", async ({ page, site, playground }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const changes = "close n1 from 2026-03-02 10:30 for 8h";
  await page.goto(`${site.url}${fragmentOf({ ...busy, changes })}&view=triage`);
  await expect(playground.part("maintenance")).toContainText("Job 7 of ana");
  await expect(playground.part("moves")).toContainText("later");
  await playground.button("Copy this owner’s reply").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain("Job 7");
});
