// What can I get: the sizes, and the map of waits.

import AxeBuilder from "@axe-core/playwright";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { examples, fragmentOf, natively, root } from "./browser.js";
import { expect, test } from "./fixtures.js";

test.use({ serviceWorkers: "block" });

const backfillWindow = () => examples().find((each) => each.title === "A backfill window").input;
const cell = (page, job) => page.getByRole("grid").getByRole("button", { name: `. ${job}:` });
const tiles = (page) => page.locator(".map-holder:not(.outdated) td .tile");

async function openAvailable(page, site, input) {
  await page.goto(`${site.url}${fragmentOf(input)}&view=available`);
  await expect(tiles(page).first()).toBeVisible();
}

test("the map shows the engine's waits, and a cell writes the job", async ({ page, site, playground }) => {
  const script = "#BSUB -J mine\n#BSUB -n 3\n./a.out";
  const input = { ...backfillWindow(), job: script };
  await openAvailable(page, site, input);
  await expect(tiles(page)).toHaveText(natively("available", input).queues[0].waits.map(({ label }) => label));
  await expect(playground.part("map")).toContainText("32 tasks for 30 min would start now");
  await expect(page.getByText("A bare size is in MB")).toHaveCount(1);

  // The other queue allows no job this long, and stays.
  await page.getByRole("radio", { name: "wide" }).check();
  await cell(page, "64 tasks for 3 d").click();
  await expect(playground.editor("Job")).toHaveText(/-q wide.*-W 72:00.*#BSUB -J mine.*#BSUB -n 64.*\.\/a\.out/);
  await expect(page.locator(".tile[aria-current=true]")).toHaveAccessibleName(/64 tasks for 3 d/);
  await expect(page.getByRole("radio")).toHaveCount(2);
  await playground.button("Undo").click();
  await expect(playground.editor("Job")).toHaveText(script.replaceAll("\n", ""));

  await page.getByRole("button", { name: "16 tasks on one host" }).click();
  await expect(playground.editor("Job")).toContainText("span[hosts=1]");
  await expect(page.getByRole("grid").getByRole("columnheader").last()).toHaveText("16");
});

test("the map is one tab stop, fits a phone, and passes axe in both themes", async ({ page, site, playground }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await openAvailable(page, site, backfillWindow());
  await page.getByRole("radio", { name: "normal" }).focus();
  for (const [key, job] of [
    ["Tab", "1 task for 5 min"],
    ["ArrowUp", "1 task for 5 min"],
    ["ArrowDown", "1 task for 15 min"],
    ["End", "128 tasks for 15 min"],
    ["ArrowLeft", "64 tasks for 15 min"],
    ["Enter", "64 tasks for 15 min"],
  ]) {
    await page.keyboard.press(key);
    await expect(cell(page, job)).toBeFocused();
  }
  await expect(playground.editor("Job")).toHaveText("bsub -n 64 -q normal -W 0:15");
  await expect(page.locator(".tile[aria-current=true]")).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(playground.part("sizes").getByRole("button").first()).toBeFocused();

  const top = async (locator) => (await locator.boundingBox()).y;
  expect(await top(playground.part("map"))).toBeLessThan(await top(playground.editor("Hosts")));
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const axe = new AxeBuilder({ page }).setLegacyMode().include(".panel-verdict").include(".available");
    const { violations } = await axe.analyze();
    expect(violations.map(({ id, nodes }) => `${colorScheme} ${id}: ${nodes[0].html}`)).toEqual([]);
  }
});

test("a plain table gives now, later and never, for the user who is named", async ({ page, site, playground }) => {
  const policy = "queues: [{name: open}, {name: staff, users: [ana]}]";
  await openAvailable(page, site, {
    job: "bsub -R 'span[ptile=3]'",
    hosts: "host maxslots slots\na 4 4\nb 4 0",
    policy,
  });
  await expect(page.locator(".map-legend")).toHaveText(/now.*later/);
  await page.getByLabel("For user").fill("bo");
  await playground.unfold("left-out");
  await expect(playground.part("left-out")).toContainText(/staff.*bo/);

  await playground.paste("Job", "bsub -R 'rusage[mem=1] span['");
  await expect(playground.verdict).toHaveAttribute("data-verdict", "invalid");
  await expect(page.getByRole("grid")).toHaveCount(0);
  await playground.paste("Job", "bsub -q open -R 'select[maxslots>4]'");
  await expect(tiles(page).first()).toHaveText("never");
});

function giveCluster(site) {
  const cluster = readFileSync(join(root, "planner/testdata/recorded/time/reserve5/log.txt"), "utf8");
  site.intercept = (name, built) =>
    ({ "index.html": String(built).replace('lang="en"', 'lang="en" data-cluster'), "cluster.txt": cluster })[name];
}

test("a served cluster opens on the view, until the user gives a job", async ({ page, site, playground }) => {
  giveCluster(site);
  await playground.open();
  await expect(tiles(page).first()).toBeVisible();
  await playground.paste("Job", "bsub -n 2");
  await expect(playground.button("Plan")).toHaveAttribute("aria-pressed", "true");
  await playground.button("Available").click();
  await playground.paste("Job", "bsub -R 'span[hosts=1]'");
  await expect(playground.verdict).toContainText("For a job with -R 'span[hosts=1]'");
});

test("a first job that is chosen on the map leaves the map in view", async ({ page, site }) => {
  giveCluster(site);
  await page.goto(site.url);
  await cell(page, "4 tasks for 5 min").click();
  await expect(page.locator(".tile[aria-current=true]")).toBeVisible();
});

test("the manual's example is drawn at build time, and can be made live", async ({ page, site, playground }) => {
  await page.goto(`${site.url}manual/available/`);
  await expect(page.locator("td .tile.backfilled").first()).toHaveText("now");
  await playground.button("Edit here").click();
  await cell(page, "32 tasks for 30 min").click();
  await expect(playground.editor("Job")).toHaveText("bsub -n 32 -q normal -W 0:30");
});
