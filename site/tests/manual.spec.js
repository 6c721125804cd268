import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./browser.js";
import { expect, test } from "./fixtures.js";

test("an example becomes editable in place, and only then loads the planner", async ({ page, site, playground }) => {
  await page.goto(`${site.url}manual/span/`);
  await page.evaluate(() => navigator.serviceWorker.ready);
  expect(site.requests.filter((path) => path.endsWith(".wasm"))).toEqual([]);
  const [first, second] = [0, 1].map((n) => page.locator(".example").nth(n));
  await second.getByRole("button", { name: "Edit here" }).click();
  await playground.paste("Hosts", "2,2,2");
  await expect(second.locator(".host-taken")).toHaveText(["takes 2", "takes 2", "takes 2"]);
  await first.getByRole("button", { name: "Edit here" }).click();
  await expect(first.locator("[data-verdict]")).toContainText("6 of up to 16 tasks");
});

test("search finds a section, and code can be copied", async ({ page, context, site }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`${site.url}manual/getting-started/`);
  await page.getByRole("button", { name: "Copy" }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^bhosts -w \| spanplan plan/);
  await page.getByRole("searchbox").fill("backfil");
  await expect(page.locator("#search-results a").first()).toContainText("Reservation and backfill");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/when-will-it-start\/#reservation-and-backfill$/);
});

test("search finds the page that a question is about", async ({ page, site }) => {
  await page.goto(`${site.url}manual/`);
  for (const [query, address] of [
    ["span[block=4]", /span\/#block/],
    ['bsub -n 16 -R "span[block=4]"', /span\/#block/],
    ["bsub -q short -R 'span[ptile=4] rusage[mem=4G]' ./run.sh", /span\/#ptile/],
    ["what does ptile mean", /span\/#ptile/],
    ["How does stripe work?", /span\/#stripe/],
    ["why is my job pending", /why-it-pends/],
    ["anonymize", /sharing/],
    ["per-host-limit", /reasons/],
  ]) {
    await page.getByRole("searchbox").fill(query);
    await expect(page.locator("#search-results a").first()).toHaveAttribute("href", address);
    await expect(page.locator("#search-results")).not.toContainText(/`|\]\(|\*\*/);
  }
});

test("Enter waits for the first search", async ({ page, site }) => {
  await page.goto(`${site.url}manual/`);
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route(/assets\/search-.*json/, (route) => held.then(() => route.continue()));
  await page.getByRole("searchbox").fill("ptile");
  await page.keyboard.press("Enter");
  release();
  await expect(page).toHaveURL(/span\/#ptile$/);
});

test("the page for a missing address has its styles and its way back, under a sub-path", async ({ page, site }) => {
  const missing = readFileSync(join(root, "dist/site/404.html"));
  site.intercept = (name, built) => built ?? (name.endsWith(".html") ? missing : undefined);
  await page.goto(`${site.url}manual/no/such/`);
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(18, 21, 27)");
  await expect(page.getByRole("link", { name: "the playground" })).toHaveAttribute("href", site.url);
  await expect(page.getByRole("link", { name: "the manual" })).toHaveAttribute("href", `${site.url}manual/`);
});

test("an edited example opens in the playground as edited", async ({ page, site, playground }) => {
  await page.goto(`${site.url}manual/span/`);
  await page.getByRole("button", { name: "Edit here" }).first().click();
  await playground.paste("Job", "bsub -n 3 ./edited");
  await expect(playground.verdict).toContainText("3 tasks");
  await page.getByRole("link", { name: "Open in the playground" }).first().click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Will my job fit?");
  await expect(playground.editor("Job")).toHaveText("bsub -n 3 ./edited");

  await page.goBack();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("span");
  await expect(playground.editor("Job")).toHaveText("bsub -n 3 ./edited");
  await playground.button("Undo").click();
  await expect(playground.verdict).toContainText("6 of up to 16 tasks");
});

test("a chosen theme lasts across pages", async ({ page, site }) => {
  await page.goto(`${site.url}manual/`);
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await page.getByRole("link", { name: "Playground", exact: true }).click();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(18, 21, 27)");
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("examples can be read", async ({ page, site }) => {
    await page.goto(`${site.url}manual/plans/`);
    await expect(page.locator(".plan-chosen .part").first()).toBeVisible();
    await expect(page.locator(".headline").first()).toHaveText("Fits now: 10 tasks on 2 hosts.");
    await expect(page.getByText("Edit here").first()).toBeHidden();
  });
});
