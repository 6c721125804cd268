import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fragmentOf, natively, root } from "./browser.js";
import { expect, fragmented, test } from "./fixtures.js";

test.use({ serviceWorkers: "block" });

const log = readFileSync(join(root, "planner/testdata/recorded/time/early5/log.txt"), "utf8");

test("the verdict is the engine's short answer, and a time takes the outlook's place", async ({ playground }) => {
  const input = { job: "", hosts: log, job_id: "68" };
  const { summary, brief, outlook_text } = natively("plan", input);
  await playground.open(input);
  await expect(playground.verdict.locator(".headline")).toHaveText(summary);
  await expect(playground.verdict.locator(".start")).toContainText("between 16:40 and 16:42");
  await expect(playground.verdict.locator(".best-changes code")).toHaveText(brief.changes.map((each) => each.command));
  await expect(playground.verdict).not.toContainText(outlook_text);

  await playground.open(fragmented);
  await expect(playground.verdict).toContainText("Waiting can help");
  await expect(playground.verdict.locator(".best-changes li").first()).toContainText(/-n 5.*fits now/);
});

test("each remark stands where its reader looks", async ({ page, playground }) => {
  await playground.open({
    job: "bsub -n 2 -R 'select[mem<1000] rusage[mem=2000] span[hosts=1]' -G physics",
    hosts: "$ bhosts\nHOST_NAME STATUS JL/U MAX NJOBS RUN SSUSP USUSP RSV\nn1 ok - 8 0 0 0 0 0\n$ ls\nnotes.txt",
  });
  await expect(playground.verdict.locator(".remark")).toHaveText([/No host can meet mem<1000/]);
  await expect(playground.part("notes")).toContainText("follows LSF's rules");
  await expect(playground.part("reading").locator(".remark").first()).toBeHidden();
  await playground.unfold("reading");
  await expect(playground.part("reading").locator(".remark").first()).toBeVisible();
  const messages = await page.locator(".remark > :first-child").allTextContents();
  expect(messages).toEqual([...new Set(messages)]);
});

test("doubts stand above the reply and are not copied; unreadable input has no reply", async ({ playground }) => {
  const input = { ...fragmented, job: "bsub -n 8 -R 'span[hosts=1] select[tmp>5]'" };
  const { doubts } = natively("plan", input).reply;
  await playground.open(input);
  await playground.button("Ticket reply").click();
  await expect(playground.part("doubts").getByRole("listitem")).toHaveText(doubts);
  const [above, below] = await Promise.all(["doubts", "reply"].map((name) => playground.part(name).boundingBox()));
  expect(above.y + above.height).toBeLessThanOrEqual(below.y);
  await playground.button("Close").click();
  const reply = await playground.copyReply();
  expect(reply).toMatch(/^Hello,/);
  for (const doubt of doubts) expect(reply).not.toContain(doubt);

  await playground.paste("Hosts", "host slots\na four");
  await expect(playground.verdict).toHaveAttribute("data-verdict", "invalid");
  await expect(playground.button("Ticket reply")).toHaveCount(0);
});

test("a running job's verdict says that it runs", async ({ playground }) => {
  await playground.open({ job: "", hosts: log, job_id: "67" });
  await expect(playground.verdict.locator(".badge")).toHaveText("running");
  await expect(playground.verdict).toContainText("Running: job 67 is running on");
  await expect(playground.verdict).not.toContainText(/pends|outlook|Starts/);
  expect(await playground.copyReply()).toContain("Your job 67 is running");
});

test("jobs that lack free slots are one cause, which is split by queue", async ({ page, site, playground }) => {
  await page.goto(`${site.url}${fragmentOf({ job: "", hosts: log })}&view=triage`);
  await expect(page.getByRole("button", { name: /too few slots are free/ })).toHaveText([/26 jobs of 4 users/]);
  await playground.button("short (5)").click();
  await expect(page.locator("[data-job]")).toHaveCount(5);
  await playground.button("short (5)").click();
  await expect(playground.part("jobs")).toContainText("26 of 30 jobs");
});

test("a likely range is drawn with its legend, and a rejected span has no time", async ({ page, playground }) => {
  await playground.open({ job: "", hosts: log, job_id: "76" });
  await expect(page.locator(".wait .tick")).toHaveText(["now", "2 min", "4 min"]);
  await expect(page.locator("[data-role=own] .legend")).toContainText("may start between 16:38 and 16:39");
  await playground.unfold("spans");
  await expect(page.locator(".spans .current")).toContainText("between 16:38 and 16:39");
  await expect(page.locator(".spans tr", { hasText: "rejected" }).locator("td").first()).toHaveText("✕ rejected");
});
