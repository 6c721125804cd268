import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./browser.js";
import { expect, test } from "./fixtures.js";

test.use({ serviceWorkers: "block" });

const backlog = readFileSync(join(root, "planner/testdata/recorded/rules/s1-backlog.txt"), "utf8");

function record(reason, tasks) {
  return `Job <4414>, User <cy>, Status <PEND>, Queue <short>, Command <./go>
Wed Apr  9 07:31:18: Submitted from host <a>, CWD <$HOME>, ${tasks} Task(s), Requested Resources <span[hosts=1]>;
 PENDING REASONS:
 ${reason};`;
}

const hosts = "host maxslots slots\na 32 22\nb 32 26";

test("a limit is drawn beside the cluster's own words", async ({ page, playground }) => {
  await playground.open({ job: backlog, job_id: "530" });
  await expect(playground.verdict).toContainText("job 530 · PEND");
  await expect(playground.verdict).toContainText("lsf rules");
  await expect(page.locator("[data-agreement=agrees]")).toContainText("not enough job slots for the parallel job");
  await expect(page.locator(".limits .binds")).toContainText(/chem holds 5 of its 14 slots; the job needs 13/);
  await expect(playground.part("next")).toContainText("busers chem");
  await playground.pickJob("535");
  await expect(playground.verdict).toContainText("specified start time");
});

test("a pending job is never green, and the reply stays about the job as pasted", async ({ page, playground }) => {
  await playground.open({ job: record("New job is waiting for scheduling", 4), hosts });
  await expect(playground.verdict).toHaveAttribute("data-verdict", "fits");
  await expect(page.locator(".verdict.tone-pends .badge.tone-pends")).toBeVisible();

  await playground.paste("Job", record("Not enough job slot(s): 2 hosts", 28));
  await expect(playground.part("fixes")).toContainText("bmod -n 26 4414");
  await playground.button("Try it: fix 1").click();
  await expect(playground.verdict).toContainText("Fits now: 26 tasks");
  const reply = await playground.copyReply("Reply on the job as pasted");
  expect(reply).toContain("Your job 4414 is pending: it needs 28 slots");
  expect(reply).toContain("bmod -n 26 4414");
});

test("a pasted pend reason is found in the manual", async ({ page, site }) => {
  await page.goto(`${site.url}manual/`);
  for (const [line, heading] of [
    ["Not usable to the queue: 12 hosts;", "Not usable to the queue"],
    [
      "User has reached the per-user job slot limit of the queue (Queue: zyx, Limit Name: N/A, Limit Value: 40);",
      "User has reached the per-user job slot limit of the queue",
    ],
  ]) {
    await page.getByRole("searchbox").fill(line);
    await expect(page.locator("#search-results a").first()).toContainText(`pend reasons › ${heading}`);
  }
});
