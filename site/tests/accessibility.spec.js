// Each template and each kind of view is checked once. The build checks what a page's Markdown can get wrong.

import AxeBuilder from "@axe-core/playwright";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { examples, fragmentOf, root } from "./browser.js";
import { expect, killedReport, test } from "./fixtures.js";

test.use({ serviceWorkers: "block" });

const phone = { width: 375, height: 700 };

const unfoldAll = (page) =>
  page.evaluate(() => document.querySelectorAll("details").forEach((each) => (each.open = true)));

async function expectNoViolation(page, { unfold = true, within } = {}) {
  if (unfold) await unfoldAll(page);
  // Only colours differ between the themes, so the second needs only the rules about colour.
  for (const [colorScheme, rules] of [["light"], ["dark", ["color-contrast", "link-in-text-block"]]]) {
    await page.emulateMedia({ colorScheme });
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"], preload: false });
    if (within) axe.include(within);
    const { violations } = await (rules ? axe.withRules(rules) : axe).analyze();
    expect(
      violations.map((each) => `${colorScheme} ${each.id}: ${each.nodes[0].html} ${each.nodes[0].failureSummary}`),
    ).toEqual([]);
  }
}

async function expectToFitAPhone(page) {
  const before = page.viewportSize();
  await page.setViewportSize(phone);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width, page.url()).toBeLessThanOrEqual(phone.width);
  await page.setViewportSize(before);
}

test("the manual: prose, code, tables, and a plan and a forecast as the build draws them", async ({ page, site }) => {
  for (const [name, parts] of [
    ["getting-started", [".code", ".prose table", ".plan-chosen"]],
    ["when-will-it-start", [".timeline", ".contents"]],
  ]) {
    await page.goto(`${site.url}manual/${name}/`);
    for (const part of parts) await expect(page.locator(part).first()).toBeAttached();
    await expectNoViolation(page);
  }
});

test("every page of the manual fits a phone", async ({ page, site }) => {
  await page.setViewportSize(phone);
  const entries = readdirSync(join(root, "dist/site/manual"), { withFileTypes: true });
  const folders = entries.filter((entry) => entry.isDirectory()).map((entry) => `${entry.name}/`);
  for (const name of ["", ...folders]) {
    await page.goto(`${site.url}manual/${name}`);
    await unfoldAll(page);
    await expectToFitAPhone(page);
  }
});

test("the playground, with each kind of answer", async ({ page, site, playground }) => {
  test.slow();
  const example = (title) => examples().find((each) => each.title.startsWith(title));
  const withoutHosts = { input: { job: "bsub -n 4,14 -R 'span[ptile=4]'" }, view: "plan" };
  // The inputs' column is checked only under the answers that change it.
  const answerOnly = ".column:last-child";
  await playground.open({ job: "" });
  for (const [{ input, view }, part, within] of [
    [example("Four ways"), "[data-verdict=fits]"],
    [example("Seven hosts"), ".clauses", answerOnly],
    [example("Rejected outright"), "[data-verdict=rejected]", answerOnly],
    [withoutHosts, "[data-verdict=accepted]"],
    [example("An error names"), ".remark-error"],
    [example("Enough slots"), ".releases", answerOnly],
    [example("Idle hosts"), ".projects", answerOnly],
    [{ input: { job: killedReport }, view: "plan" }, ".resubmission", answerOnly],
    [example("Reservation and"), ".timeline", answerOnly],
    [example("What if a rack"), ".triage-table"],
  ]) {
    await test.step(part, async () => {
      await expect(page.locator(part)).toHaveCount(0);
      // Only the fragment changes, so the planner is loaded once.
      await page.goto(`${site.url}${fragmentOf(input)}&view=${view}`);
      await expect(page.locator(part).first()).toBeAttached();
      // Every tab's panel is shown, so that one pass checks them all.
      await page.locator("[role=tabpanel]").evaluateAll((panels) => panels.forEach((each) => (each.hidden = false)));
      await expectNoViolation(page, { within });
      await expectToFitAPhone(page);
    });
  }
});

test("the dialogs", async ({ page, playground }) => {
  await page.setViewportSize(phone);
  await playground.open();
  for (const [name, content] of [
    ["Examples", "Why does it pend?"],
    ["Recent", "Nothing is saved yet"],
    ["Share", "Copy the link"],
    ["Ticket reply", "Copy the reply"],
  ]) {
    await playground.button(name).press("Enter");
    await expect(page.getByRole("dialog")).toContainText(content);
    await expectNoViolation(page, { unfold: false });
    const overflows = (buttons) => buttons.filter((each) => each.scrollWidth > each.clientWidth).length;
    expect(await page.locator("dialog button").evaluateAll(overflows)).toBe(0);
    await page.keyboard.press("Escape");
    await expect(playground.button(name)).toBeFocused();
  }
});
