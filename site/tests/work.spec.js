// Work is never lost.

import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { bhosts, fragmentOf } from "./browser.js";
import { expect, fragmented, playgroundOn, test } from "./fixtures.js";

test.use({ serviceWorkers: "block" });

const stored = (page) => playgroundOn(page).drafts();

async function typeAndSave(page, playground, job) {
  await playground.paste("Job", job);
  await expect.poll(() => stored(page)).toContain(job);
}

test("links and examples are edited apart from one's own work", async ({ page, site, playground }) => {
  await playground.open();
  await playground.paste("Hosts", "mine 9");
  await typeAndSave(page, playground, "bsub ./own");
  await page.goto(site.url + fragmentOf(fragmented));
  await expect(playground.verdict).toHaveAttribute("data-verdict", "pends");
  await typeAndSave(page, playground, "bsub ./linked");
  await playground.button("Examples").click();
  await page.getByRole("button", { name: /Four ways/ }).click();
  await typeAndSave(page, playground, "bsub ./example");

  await page.getByRole("link", { name: "Manual", exact: true }).click();
  await page.evaluate(() => sessionStorage.clear());
  await playground.open();
  await expect(playground.editor("Hosts")).toHaveText("mine 9");
  await playground.button("Recent").click();
  await expect(page.locator(".recent .names")).toHaveText(["bsub ./example", "bsub ./linked", "bsub ./own"]);
  await playground.button("Forget bsub ./example").click();
  await page.getByRole("button", { name: /^bsub .\/linked/ }).click();
  await expect(playground.editor("Hosts")).toContainText("alpha");
  expect(await stored(page)).not.toContain("./example");
});

test("a reload goes on with the same work, and an older tab leaves a newer draft alone", async ({
  page,
  context,
  site,
  playground,
}) => {
  await playground.open();
  await typeAndSave(page, playground, "bsub ./first");
  await expect(page).toHaveURL(/#v1=/);
  await page.reload();
  await typeAndSave(page, playground, "bsub ./older");
  expect(await stored(page)).not.toContain("./first");

  const tab = await context.newPage();
  await playgroundOn(tab, site).open();
  await typeAndSave(tab, playgroundOn(tab, site), "bsub ./newer");
  await typeAndSave(page, playground, "bsub ./both");
  expect(await stored(page)).toContain("./newer");
  await typeAndSave(tab, playgroundOn(tab, site), "bsub ./newest");
  await page.reload();
  await expect(playground.editor("Job")).toHaveText("bsub ./both");
  const third = playgroundOn(await context.newPage(), site);
  await third.open();
  await expect(third.editor("Job")).toHaveText("bsub ./newest");
});

test("after a change that the storage cannot hold, a reload says that the input is older", async ({
  page,
  playground,
}) => {
  await playground.open();
  await typeAndSave(page, playground, "bsub ./small");
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await playground.paste("Job", "bsub ./lost");
  await expect(page.getByRole("alert")).toContainText("storage did not take");
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("as it was before them");
  await expect(playground.editor("Job")).toHaveText("bsub ./small");
});

test("a log too large for local storage is not left unsaved, outlasts a reload, and is not in the history", async ({
  page,
  playground,
}) => {
  await playground.open({ job: "bsub -n 3" });
  const leavesAtOnce = () => page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await playground.paste("Hosts", `a 4\n${`# ${randomBytes(500).toString("hex")}\n`.repeat(6000)}`);
  expect(await leavesAtOnce()).toBe(false);
  await page.clock.resume();
  await expect.poll(leavesAtOnce).toBe(true);
  await page.reload();
  await expect(playground.verdict).toContainText("3 tasks on 1 host");
  expect(await page.evaluate(() => JSON.stringify([history.state, localStorage]).length)).toBeLessThan(500);
});

test("what was opened is still there after a visit to the manual", async ({ page, playground }) => {
  await playground.open({ job: "" });
  await playground.button("New").click();
  await typeAndSave(page, playground, "bsub ./own");
  await playground.open(fragmented);
  await page.getByRole("link", { name: "Manual", exact: true }).click();
  await page.getByRole("link", { name: "Playground", exact: true }).click();
  await expect(playground.editor("Job")).toHaveText(fragmented.job);
});

test("large hosts become the cluster, from a scenario or joined from files, and outlast a reload", async ({
  page,
  playground,
}) => {
  const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  const large = `${bhosts(10)}$ cat notes\n${`${"x".repeat(999)}\n`.repeat(4300)}`;
  const card = page.locator(".cluster-card");
  await playground.open({ job: "" });
  await page.locator("input[type=file]").setInputFiles(file("a.txtar", `-- job --\nbsub -n 5\n-- hosts --\n${large}`));
  await expect(card).toContainText(/a.txtar.*10 hosts/);
  await page.reload();
  await expect(playground.verdict).toContainText("5 tasks on 1 host");
  await expect(playground.editor("Hosts")).not.toContainText("HOST_NAME");

  const other = `$ bhosts -w more\n${bhosts(2).replaceAll("node", "more")}`;
  await page.locator("input[type=file]").setInputFiles([file("b.txt", other), file("c.txt", `$ bhosts -w\n${large}`)]);
  await expect(card).toContainText(/b.txt, c.txt.*12 hosts/);
  await playground.button("Undo").click();
  await expect(card).toContainText(/a.txtar.*10 hosts/);
});

test("Ctrl+Z, Undo and Back take back the last change, whichever box made it", async ({ page, playground }) => {
  const [job, hosts] = [playground.editor("Job"), playground.editor("Hosts")];
  await playground.open({ job: fragmented.job });
  await playground.paste("Hosts", fragmented.hosts);
  await playground.button("Apply fix 1").click();
  await expect(job).toContainText("-n 5");
  await hosts.press("ControlOrMeta+z");
  await expect(job).toHaveText(fragmented.job);
  await expect(hosts).toContainText("alpha");
  await expect(hosts).toBeFocused();
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await expect(job).toContainText("-n 5");

  await hosts.press("ControlOrMeta+End");
  await page.keyboard.type("\ndelta 16 9");
  await page.goBack();
  await expect(hosts).not.toContainText("delta");
  await expect(job).toContainText("-n 5");
  await page.goForward();
  await expect(hosts).toContainText("delta 16 9");
  await page.goBack();
  await page.goBack();
  await expect(job).toHaveText(fragmented.job);
  await expect(hosts).toContainText("alpha");
  await playground.button("Undo").click();
  await expect(playground.verdict).toHaveAttribute("data-verdict", "accepted");
});

test("a saved forecast opens as a forecast", async ({ page, playground }) => {
  await playground.open(fragmented);
  await playground.button("Forecast").click();
  await playground.button("Share").click();
  const saving = page.waitForEvent("download");
  await playground.button("Save a scenario file").click();
  const buffer = readFileSync(await (await saving).path());
  await playground.button("Close").click();
  await playground.button("Plan").click();
  await page.locator("input[type=file]").setInputFiles({ name: "a.txtar", mimeType: "text/plain", buffer });
  await expect(playground.button("Forecast")).toHaveAttribute("aria-pressed", "true");
});

test("every change that the page makes is undone in turn, and a double click counts once", async ({
  page,
  playground,
}) => {
  await playground.open({ ...fragmented, settings: { reserve: "host", unit: "GB" } });
  await playground.button("Apply fix 1").dblclick();
  await expect(playground.verdict).toHaveAttribute("data-verdict", "fits");
  await page.getByLabel("Up to").fill("6");
  await expect(playground.editor("Job")).toContainText("-n 5,6");
  await page.getByLabel("Up to").fill("7");
  await expect(playground.editor("Job")).toContainText("-n 5,7");
  await page.getByLabel("Dialect").selectOption("lsf");
  await expect(page.locator(".undo")).toContainText("Your own settings stay: reserve, unit.");

  await playground.button("Undo").dblclick();
  await expect(playground.verdict).toContainText("xce rules");
  await expect(playground.editor("Job")).toContainText("-n 5,7");
  await playground.button("Undo").click();
  await expect(playground.editor("Job")).toContainText("-n 5 ");
  await playground.button("Undo").click();
  await expect(playground.editor("Job")).toHaveText(fragmented.job);
  await expect(playground.button("Undo")).toHaveCount(0);
});

test("Enter takes no completion unasked", async ({ page, playground }) => {
  await playground.open({ job: "", hosts: "4" });
  await playground.editor("Job").click();
  await page.keyboard.type("#BSUB -");
  await expect(page.getByRole("option", { name: /^-gpu/ })).toBeVisible();
  await page.keyboard.type("n 2 -R r");
  await expect(page.getByRole("option", { name: /^rusage/ })).toBeVisible();
  await page.keyboard.press("Enter");
  await page.keyboard.type("module load R");
  await page.keyboard.press("Enter");
  await expect(playground.editor("Job").locator(".cm-line")).toHaveText(["#BSUB -n 2 -R r", "module load R", ""]);

  await playground.paste("Job", "span[host=1]");
  for (let left = 0; left < 3; left++) await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Control+Space");
  await page.getByRole("option", { name: /^hosts/ }).click();
  await expect(playground.editor("Job")).toHaveText("span[hosts=1]");
});
