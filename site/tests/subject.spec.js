// The page knows whose each text is, and which job it is about.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bhosts, root } from "./browser.js";
import { expect, fragmented, test } from "./fixtures.js";

test.use({ serviceWorkers: "block" });

const backlog = readFileSync(join(root, "planner/testdata/recorded/rules/s2-backlog.txt"), "utf8");
const record = `Job <4414>, User <cy>, Status <PEND>, Queue <short>, Command <./go>
Wed Apr  9 07:31:18: Submitted from host <a>, CWD <$HOME>, 28 Task(s), Requested Resources <span[hosts=1]>;
 PENDING REASONS:
 Not enough job slot(s): 2 hosts;`;

const expectView = (playground, name) => expect(playground.button(name)).toHaveAttribute("aria-pressed", "true");
const expectEmpty = (playground, name) => expect(playground.editor(name).locator(".cm-placeholder")).toBeVisible();

test("the example is marked, and a paste or a file that lists anything puts it away", async ({ page, playground }) => {
  await playground.open();
  await expect(page).toHaveURL(/#v1=/);
  await page.reload();
  await expect(playground.part("example")).toContainText("Job and Hosts is an example");

  // It lands after the example's own line.
  await playground.editor("Job").press("ControlOrMeta+End");
  await page.keyboard.insertText(`\n${record}`);
  await expect(playground.verdict).toContainText("job 4414");
  await expectEmpty(playground, "Hosts");
  await expect(playground.editor("Job")).not.toContainText("bsub");
  await expect(playground.editor("Job")).toBeFocused();
  await expect(playground.part("example")).toHaveCount(0);
  await playground.button("Undo").click();
  await expect(playground.part("example")).toContainText("in Hosts is an example");
  await playground.button("Undo").click();

  await playground.paste("Hosts", backlog);
  await expect(playground.verdict).toContainText("Of 11 pending jobs");
  await expectView(playground, "Triage");
  await expectEmpty(playground, "Job");

  await playground.button("Examples").click();
  await page.getByRole("button", { name: /Idle hosts, but no share left/ }).click();
  await playground.paste("Job", "bsub -n 3");
  await expect(playground.part("example")).toContainText(/in Hosts, Policy and Workload/);
  const file = { name: "hosts.txt", mimeType: "text/plain", buffer: Buffer.from(bhosts(2)) };
  await page.locator("input[type=file]").setInputFiles(file);
  await expectEmpty(playground, "Policy");
  await expect(playground.editor("Job")).toHaveText("bsub -n 3");

  await playground.button("New").click();
  await expect(playground.verdict).toHaveAttribute("data-verdict", "empty");
  await expectEmpty(playground, "Hosts");
  await playground.button("Undo").click();
  await expect(playground.editor("Hosts")).toContainText("node000001");
});

test("a job is found by a search or by its id, and a typed job takes its place", async ({ page, playground }) => {
  await playground.open({ job: "", hosts: backlog });
  const search = page.getByRole("searchbox", { name: "Of 11 jobs, plan" });
  await search.click();
  await expect(page.locator(".job-matches")).toContainText("The first 8 of 11");
  await search.fill("bo 594");
  await expect(page.locator(".job-matches button")).toHaveText([/^594 .*bo$/]);
  await page.locator(".job-matches button").click();
  await expect(playground.verdict).toContainText("job 594");

  await playground.editor("Job").pressSequentially("bsub -n 1");
  await expect(page.locator(".reading")).toContainText("1 task");
  await expect(playground.verdict).not.toContainText("594");
  await page.reload();
  await expect(page.locator(".reading")).toContainText("1 task");

  await playground.paste("Job", "593");
  await expect(playground.verdict).toContainText("job 593");
  expect(await playground.copyReply()).toContain("job 593");
});

test("a job that has left a site's cluster is no longer listed", async ({ page, site, playground }) => {
  let file = backlog;
  site.intercept = (name, built) =>
    ({ "index.html": String(built).replace('lang="en"', 'lang="en" data-cluster'), "cluster.txt": file })[name];
  await playground.open({ job: "", job_id: "594" });
  await expect(playground.verdict).toContainText("job 594");
  file = bhosts(2);
  await playground.button("Refresh").click();
  await expect(playground.verdict).toContainText("Job 594 is no longer listed.");
  await expect(page.locator(".remark-error")).toHaveCount(0);
});

test("Find a host answers for the count that the picture shows", async ({ page, playground }) => {
  await playground.open({ job: "bsub -n 4,8 -R 'span[ptile=4]'", hosts: "a 4\nb 4" });
  await page.getByLabel("Find a host").fill("b");
  await expect(playground.part("find")).toContainText("Takes 4 tasks");
  await page.locator(".count").first().click();
  await expect(playground.part("find")).toContainText("Not needed");
});

test("a trial is labelled and kept apart from the paste, also over a reload", async ({ page, playground }) => {
  await playground.open({ job: record, hosts: "host maxslots slots\na 32 22\nb 32 26" });
  await page.getByLabel("Tasks").fill("2");
  await expect(playground.part("trial")).toContainText("bmod -n 2 4414");
  await page.getByLabel("Tasks").fill("20");
  await expect(playground.part("trial").locator("code")).toHaveText(["bmod -n 20 4414"]);
  await page.reload();
  await expect(playground.part("trial")).toContainText("bmod -n 20 4414");
  await expect(playground.verdict).toContainText("20 tasks");
  await expect(playground.editor("Job")).not.toContainText("bmod");
  expect(await playground.copyReply("Reply on the job as pasted")).toContain("is pending: it needs 28 slots");
  await playground.button("End the trial").click();
  await expect(playground.verdict).toHaveAttribute("data-verdict", "pends");
});

test("the triage and its files leave a trial out, and Undo outlasts the way back", async ({ page, playground }) => {
  await playground.open({ job: backlog });
  const headline = "Of 11 pending jobs, 3 will never start";
  await playground.button("594").click();
  await page
    .getByRole("button", { name: /^Try it/ })
    .first()
    .click();
  await expect(playground.part("trial")).toContainText("594");
  await playground.button("← Back to the triage").click();
  await expect(playground.verdict).toContainText(headline);
  await expect(playground.part("trial")).toHaveCount(0);
  await expect(playground.button("Undo")).toBeVisible();
  const saving = page.waitForEvent("download");
  await playground.button("Save as CSV").click();
  expect(readFileSync(await (await saving).path(), "utf8")).toMatch(/^594,.*never/m);

  await page.goBack();
  await expect(playground.part("trial")).toBeVisible();
  await page.goBack();
  await expect(playground.verdict).toContainText("outlook: never");
  await page.reload();
  await expect(playground.verdict).toContainText("job 594");
  await page.goBack();
  await expect(playground.verdict).toContainText(headline);
});

test("an old answer is marked while a new one is made, and its offers wait", async ({ page, playground }) => {
  await playground.open(fragmented);
  await expect(playground.verdict).toHaveAttribute("aria-busy", "false");
  const [worker] = page.workers();
  await worker.evaluate(() => {
    const answer = self.onmessage;
    const held = new Promise((resolve) => (self.release = resolve));
    self.onmessage = (event) => held.then(() => answer(event));
  });
  await playground.paste("Job", "bsub -n 2");
  await expect(playground.verdict).toHaveAttribute("aria-busy", "true");
  await expect(page.locator(".panel-details")).toHaveCSS("opacity", "0.6");
  await expect(playground.button("Apply fix 1")).toBeDisabled();
  await playground.button("Apply fix 1").dispatchEvent("click");
  await worker.evaluate(() => self.release());
  await expect(playground.editor("Job")).toHaveText("bsub -n 2");
  await expect(playground.verdict).toHaveAttribute("data-verdict", "fits");
  await expect(playground.verdict).toHaveAttribute("aria-busy", "false");
});
