// The page leads with the answer, and keeps the rest under tabs.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { natively, root } from "./browser.js";
import { expect, fragmented, killedReport, test } from "./fixtures.js";

test.use({ serviceWorkers: "block", viewport: { width: 1280, height: 800 } });

const recorded = (name) => readFileSync(join(root, "planner/testdata/recorded", name), "utf8");

test("the first screen has the short answer, the best change and the picture of the cause", async ({
  page,
  playground,
}) => {
  for (const [input, picture, drawing] of [
    [fragmented, "hosts", ".picture"],
    [{ job: "", hosts: recorded("rules/s2-backlog.txt"), job_id: "594" }, "limits", ".limits .binds"],
    [{ job: "", hosts: recorded("time/early5/log.txt"), job_id: "68" }, "wait", "[data-role=own] > svg"],
  ]) {
    await playground.open(input);
    await expect(page.locator(".lead > .titled")).toHaveAttribute("data-part", picture);
    await expect(page.locator(".best-changes .primary").first()).toBeInViewport({ ratio: 1 });
    await expect(page.locator(drawing)).toBeInViewport({ ratio: 1 });
    await expect(page.locator(".headline")).toHaveCSS("text-decoration-line", "none");
    // The tabs begin where the inputs end, under both columns.
    const [inputs, tabs] = await Promise.all([".panel-site", ".tabs"].map((each) => page.locator(each).boundingBox()));
    expect(tabs.x).toBe(inputs.x);
    expect(tabs.y - inputs.y - inputs.height).toBeLessThan(120);
    await page.goto("about:blank");
  }
});

test("the tabs follow the arrow keys, and stay as they are through a typo", async ({ page, playground }) => {
  await playground.open(fragmented);
  const tabs = page.getByRole("tab");
  await expect(playground.part("spans")).toBeVisible();
  await page.getByLabel("Find a host").fill("beta");
  await tabs.first().press("ArrowLeft");
  await expect(playground.tab("Notes")).toBeFocused();
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("tabpanel", { name: "Changes" })).toContainText("Changes that fit now");
  const labels = await tabs.allTextContents();

  await playground.paste("Job", fragmented.job.replace("]", ""));
  await expect(page.locator(".remark-error")).toBeVisible();
  await expect(tabs).toHaveText(labels);
  await expect(playground.tab("Changes")).toHaveAttribute("aria-selected", "true");
  await playground.paste("Job", fragmented.job);
  await expect(page.getByRole("tabpanel", { name: "Changes" })).toContainText("Changes that fit now");
  await expect(page.getByLabel("Find a host")).toHaveValue("beta");
});

test("a count or a span says why it does not fit, and layouts and the dialect have words", async ({
  page,
  playground,
}) => {
  await playground.open({ ...fragmented, job: "bsub -n 8,12" });
  await page.getByRole("button", { name: "11 does not fit now" }).click();
  await expect(page.locator(".count-why")).toContainText("It needs at least 11 slots, but only 10 are free.");
  await expect(page.getByRole("row", { name: /one host/ })).toContainText("at most 5 on one host");

  const layouts = await page.getByRole("combobox", { name: "Layout" }).locator("option").allTextContents();
  const compared = await page.locator(".spans tbody th").allTextContents();
  const withoutSize = (label) => label.replace(/(ptile|block|stripe)=\d+/, "$1");
  expect(new Set(compared.map(withoutSize))).toEqual(new Set(layouts));
  expect(layouts).toContain("equal parts (ptile)");

  await playground.verdict.getByText("xce rules: XCE, an LSF-style scheduler").click();
  await expect(page.getByText("A dialect is one scheduler’s rules")).toBeVisible();
  await expect(page.getByLabel("Dialect")).toContainText("lsf: IBM LSF");
});

test("on a phone, the Tab key goes down the screen", async ({ page, playground }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await playground.open(fragmented);
  await expect(playground.part("spans")).toBeVisible();
  await playground.editor("Job").focus();
  const panels = [];
  while (panels.at(-1)?.name !== "panel-site") {
    const panel = await page.evaluate(() => {
      const element = document.activeElement.closest(".column > *");
      return { name: element.className.match(/panel-\w+/)[0], top: element.offsetTop };
    });
    if (panel.name !== panels.at(-1)?.name) panels.push(panel);
    await page.keyboard.press("Tab");
  }
  expect(panels).toHaveLength(5);
  expect(panels).toEqual(panels.toSorted((a, b) => a.top - b.top));
});

test("a finished job leads with how it ended, and has no verdict's badge", async ({ page, context, playground }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const input = { job: killedReport, hosts: "host slots maxmem mem\nn03 2 64G 64G" };
  const { summary, ending, verdict } = natively("plan", input);
  expect(verdict).toBe("pends");
  await playground.open(input);
  await expect(playground.verdict).toHaveAttribute("data-verdict", "ended");
  await expect(playground.verdict).toHaveClass(/tone-rejected/);
  await expect(playground.verdict.locator(".badge")).toHaveText("failed");
  for (const text of [summary, ...ending.lines, ending.unchanged]) await expect(playground.verdict).toContainText(text);

  await playground.paste("Hosts", " ");
  const { resubmissions, notes } = natively("plan", { job: killedReport }).ending;
  await expect(page.locator(".resubmission > p")).toHaveText(resubmissions.map(({ text }) => text));
  await expect(playground.verdict).toContainText(notes[0]);
  await page.locator(".resubmission").getByRole("button", { name: "Copy" }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(resubmissions[0].command);

  await playground.paste("Job", killedReport.replace(/TERM_MEMLIMIT.*\n.*Exited with.*/, "Successfully completed."));
  await expect(playground.verdict.locator(".badge")).toHaveText("succeeded");
  await expect(playground.verdict).toHaveClass(/tone-fits/);
});

test("a refusal or a reason alone is said once, with nothing of a job that is not there", async ({
  page,
  playground,
}) => {
  await playground.open(fragmented);
  await playground.paste("Hosts", " ");
  for (const [job, verdict, commands] of [
    ["weekend: No such queue. Job not submitted.", "rejected", ["bqueues"]],
    ["Not enough job slot(s): 3 hosts;", "pends", []],
  ]) {
    await playground.paste("Job", job);
    await expect(playground.verdict).toHaveAttribute("data-verdict", verdict);
    await expect(page.locator(".best-changes code")).toHaveText(commands);
    await expect(playground.verdict).not.toContainText("· PEND");
    await expect(page.locator(".remark-error, .dialect, .plans, .spans")).toHaveCount(0);
    await expect(page.getByLabel("Up to")).toHaveValue("");
  }
});
