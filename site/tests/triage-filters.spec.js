import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bhosts, root } from "./browser.js";
import { expect, test } from "./fixtures.js";

test.use({ serviceWorkers: "block" });

const backlog = readFileSync(join(root, "planner/testdata/recorded/rules/s2-backlog.txt"), "utf8");
const ids = (page) => page.locator("[data-job]");
const menu = (page, name) => page.getByRole("combobox", { name: new RegExp(`^${name}`) });

async function openTriage(playground, input) {
  await playground.open({ job: "", ...input });
  await playground.button("Triage").click();
}

async function saved(page, name) {
  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name }).click();
  return readFileSync(await (await saving).path(), "utf8");
}

test("a cause combines with a user, and the files hold the rows shown", async ({ page, playground }) => {
  await openTriage(playground, { hosts: backlog });
  const start = page.locator(".job-start", { hasText: "01:00" });
  expect(await start.evaluate((cell) => cell.scrollWidth - cell.clientWidth), "a time stays in its column").toBe(0);
  await page.getByRole("button", { name: "3 will never start" }).click();
  await playground.button("Tasks").click({ clickCount: 2 });
  await expect(ids(page)).toHaveText(["594", "597", "593"]);
  expect((await saved(page, "Save as CSV")).match(/^\d+/gm)).toEqual(["594", "597", "593"]);
  expect(JSON.parse(await saved(page, "Save as JSON")).jobs.map(({ id }) => id)).toEqual(["594", "597", "593"]);

  await playground.button("Show all").click();
  await menu(page, "User").selectOption("bo");
  await page.locator(".triage-chart .standing-never").getByRole("button", { name: /chem/ }).click();
  await expect(ids(page)).toHaveText(["594"]);
  await expect(menu(page, "User")).toHaveValue("bo");
  await menu(page, "User").selectOption("di");
  await expect(ids(page)).toHaveCount(0);
  await expect(menu(page, "Cause").locator(":checked")).toContainText("chem");
  await expect(playground.button("Save as CSV")).toBeDisabled();
  await expect(menu(page, "Cause")).toContainText("The queue takes jobs, but starts none");
});

test("a filter goes when it no longer applies", async ({ page, playground }) => {
  const changes = "limit chem 99";
  await openTriage(playground, { hosts: backlog, changes });
  await page.getByLabel("Only what the changes move").check();
  await expect(ids(page)).not.toHaveCount(11);
  await playground.paste("Changes", " ");
  await expect(ids(page)).toHaveCount(11);

  await menu(page, "User").selectOption("bo");
  await expect(ids(page)).not.toHaveCount(11);
  await playground.paste("Hosts", backlog.replaceAll(/\bbo\b/g, "cy"));
  await expect(ids(page)).toHaveCount(11);
  await expect(menu(page, "User")).toHaveValue("");
});

test("a phone shows each job's outlook and cause, and the doubts stand above the replies", async ({
  page,
  playground,
}) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await openTriage(playground, { hosts: backlog });
  for (const cell of [".job-outlook", ".job-cause"]) {
    const { x, width } = await page.locator(cell).first().boundingBox();
    expect(x + width).toBeLessThan(375);
  }

  await playground.paste("Hosts", `${backlog}\n$ bjobs -u all -l\nLSF is down. Please wait ...\n`);
  await expect(playground.part("doubts")).toContainText(/Before you send a reply.*Some jobs may be missing/);
  const top = async (locator) => (await locator.boundingBox()).y;
  expect(await top(playground.part("doubts"))).toBeLessThan(await top(playground.button("Save a reply for each user")));
  expect(await saved(page, "Save a reply for each user")).not.toContain("Before you send");
});

test("a served cluster's triage has its headline and chart, or its error", async ({ page, site, playground }) => {
  let file = backlog;
  site.intercept = (name, built) =>
    ({ "index.html": String(built).replace('lang="en"', 'lang="en" data-cluster'), "cluster.txt": file })[name];
  await playground.open();
  await playground.button("Triage").click();
  await expect(playground.verdict).toContainText("Of 11 pending jobs, 3 will never start");
  await expect(page.locator(".triage-chart")).toBeVisible();

  file = bhosts(3);
  await playground.button("Refresh").click();
  await expect(playground.verdict).toHaveAttribute("data-verdict", "invalid");
  await expect(page.locator(".remark-error")).toContainText("bjobs");
});
