import AxeBuilder from "@axe-core/playwright";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { examples, fragmentOf, root } from "./browser.js";
import { expect, test } from "./fixtures.js";

test.use({ serviceWorkers: "block" });

async function expectNoViolation(page, { unfold = true } = {}) {
  if (unfold) await page.evaluate(() => document.querySelectorAll("details").forEach((each) => (each.open = true)));
  // Only colours differ between the themes, so the second needs only the rules about colour.
  for (const [colorScheme, rules] of [["light"], ["dark", ["color-contrast", "link-in-text-block"]]]) {
    await page.emulateMedia({ colorScheme });
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"], preload: false });
    const { violations } = await (rules ? axe.withRules(rules) : axe).analyze();
    expect(
      violations.map((each) => `${colorScheme} ${each.id}: ${each.nodes[0].html} ${each.nodes[0].failureSummary}`),
    ).toEqual([]);
  }
}

async function expectToFitAPhone(page) {
  await page.setViewportSize({ width: 375, height: 700 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
}

const pages = readdirSync(join(root, "dist/site/manual")).map((name) => (name === "index.html" ? "" : `${name}/`));
for (const name of pages) {
  test(`the page manual/${name}`, async ({ page, site }) => {
    await page.goto(`${site.url}manual/${name}`);
    // The page of reasons repeats the same few parts twenty times.
    await expectNoViolation(page, { unfold: name !== "reasons/" });
    await expectToFitAPhone(page);
  });
}

for (const title of [
  "Four ways",
  "Seven hosts",
  "Rejected outright",
  "An error names",
  "Blocks of four",
  "Idle hosts",
  "Reservation and",
]) {
  test(`the playground with "${title}"`, async ({ page, site, playground }) => {
    const { input, view } = examples().find((each) => each.title.startsWith(title));
    await page.goto(`${site.url}${fragmentOf(input)}&view=${view}`);
    await expect(playground.verdict).not.toHaveAttribute("data-verdict", "loading");
    await expectNoViolation(page);
    await expectToFitAPhone(page);
  });
}

test("the playground without hosts", async ({ page, playground }) => {
  await playground.open({ job: "bsub -n 4,14 -R 'span[ptile=4]'", hosts: "" });
  await expect(playground.verdict).toHaveAttribute("data-verdict", "accepted");
  await expectNoViolation(page);
  await expectToFitAPhone(page);
});

test("the dialogs", async ({ page, playground }) => {
  await playground.open();
  for (const [name, content] of [
    ["Examples", "Why does it pend?"],
    ["Share", "Copy the link"],
  ]) {
    await playground.button(name).press("Enter");
    await expect(page.getByRole("dialog")).toContainText(content);
    await expectNoViolation(page, { unfold: false });
    await page.keyboard.press("Escape");
    await expect(playground.button(name)).toBeFocused();
  }
});
