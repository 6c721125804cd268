import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./browser.js";
import { expect, fragmented, test } from "./fixtures.js";

test.use({ serviceWorkers: "block" });

const backlog = readFileSync(join(root, "planner/testdata/recorded/rules/s2-backlog.txt"), "utf8");
const ids = (page) => page.locator("[data-job]");

test("a pasted backlog leads to a job that will never start, its bmod line, and back", async ({ page, playground }) => {
  await playground.open({ job: "" });
  await playground.paste("Hosts", backlog);
  await expect(playground.verdict).toContainText("Of 11 pending jobs, 3 will never start");
  await page.getByRole("button", { name: "3 will never start" }).click();
  await playground.button("Tasks").click();
  await expect(ids(page)).toHaveText(["593", "597", "594"]);

  for (const goBack of [() => page.goBack(), () => playground.button("← Back to the triage").click()]) {
    await playground.button("594").scrollIntoViewIfNeeded();
    const { y } = await playground.button("594").boundingBox();
    await playground.button("594").click();
    await expect(playground.verdict).toContainText("outlook: never");
    await expect(playground.part("fixes")).toContainText("bmod -n 3 594");
    await goBack();
    await expect(playground.button("594")).toBeFocused();
    await expect(ids(page)).toHaveText(["593", "597", "594"]);
    expect(Math.abs((await playground.button("594").boundingBox()).y - y)).toBeLessThan(2);
  }

  await page.getByRole("combobox", { name: "User" }).selectOption("bo");
  await expect(ids(page)).toHaveText(["594"]);
  for (const [button, text] of [
    ["Save as CSV", "594,bo,thin"],
    ["Save a reply for each user", "----- To: bo"],
  ]) {
    const saving = page.waitForEvent("download");
    await playground.button(button).click();
    expect(readFileSync(await (await saving).path(), "utf8")).toContain(text);
  }
});

test("a job is chosen, a limit is tried, and the triage and the link show the change", async ({ page, playground }) => {
  await playground.open({ job: "", hosts: backlog });
  await playground.pickJob("594");
  await page.getByLabel("Another amount for chem").fill("99");
  await page.keyboard.press("Enter");
  await expect(playground.part("changed")).toContainText("chem: limited to 99 slots");
  await playground.button("Triage").click();
  await expect(playground.verdict).toContainText("With the changes");
  await expect(page).toHaveURL(/#v2=.*view=triage/);
  await page.reload();
  await expect(playground.editor("Changes")).toHaveText("limit chem 99");
  await expect(page.locator(".triage-chart")).toContainText("before: 3");
});

test("hosts are added and closed from the picture, and that is undone", async ({ playground }) => {
  await playground.open(fragmented);
  await playground.button("beta").click();
  await playground.button("more like it").click();
  await expect(playground.verdict).toContainText(/Fits now.*beta-new\[1-1\]: 1 host added/);
  await playground.button("Undo").click();
  await expect(playground.verdict).toHaveAttribute("data-verdict", "pends");
  await playground.button("close it").click();
  await expect(playground.verdict).toContainText("only 5 are free");
});

test("50,000 rows are paged, and a long triage is cancelled and started again", async ({ page, site, playground }) => {
  await playground.open({ job: "" });
  const rows = Array.from({ length: 50_000 }, (_, i) => `${i + 1} u${i % 500} PEND q h`);
  await playground.paste("Job", `JOBID USER STAT QUEUE FROM_HOST JOB_NAME SUBMIT_TIME\n${rows.join("\n")}`);
  // The triage has a worker of its own, which is kept from starting.
  let release;
  const held = new Promise((resolve) => (release = resolve));
  site.intercept = () => held;
  await playground.button("Triage").click();
  await playground.button("Cancel").click();
  release();
  await playground.button("Start again").click();
  await expect(playground.verdict).toContainText("Of 50,000 pending jobs");
  await playground.button("Next").click({ clickCount: 3 });
  await expect(ids(page).first()).toHaveText("76");
  await expect(ids(page)).toHaveCount(25);

  // A file is put together in the worker: a text of this size would hold up the page.
  await page.evaluate(() => {
    window.longestText = 0;
    window.Blob = class extends Blob {
      constructor(parts, options) {
        super(parts, options);
        window.longestText = Math.max(window.longestText, ...parts.map((part) => part.length ?? 0));
      }
    };
  });
  const saving = page.waitForEvent("download");
  await playground.button("Save as CSV").click();
  expect(readFileSync(await (await saving).path(), "utf8").match(/\n/g)).toHaveLength(50_001);
  expect(await page.evaluate(() => window.longestText)).toBe(1);
});

test("another amount under one host's JL/U is for that host alone", async ({ page, playground }) => {
  await playground.open({ job: "", hosts: backlog });
  await playground.pickJob("593");
  await page.getByLabel("Another amount for host n02 JL/U").fill("9");
  await page.keyboard.press("Enter");
  await expect(playground.part("changed")).toContainText("JL/U of n02: limited to 9 slots");
});
