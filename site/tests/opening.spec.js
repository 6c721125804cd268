// What the playground shows while its files are still on their way.

import { fragmentOf } from "./browser.js";
import { expect, fragmented, test } from "./fixtures.js";

test.use({ serviceWorkers: "block" });

const exampleAnswer = "12 of up to 16 tasks";
const script = /playground-.*\.js$/;
const planner = /\.wasm$/;

/** Holds back the files that match, until the function that it gives is called. */
function holdBack(site, pattern) {
  const earlier = site.intercept;
  let release;
  const released = new Promise((resolve) => (release = resolve));
  site.intercept = (name) => (pattern.test(name) ? released : earlier(name));
  return () => release();
}

test("the opening example is answered before the script and the planner load", async ({ page, site, playground }) => {
  const releaseScript = holdBack(site, script);
  const releasePlanner = holdBack(site, planner);
  await page.goto(site.url, { waitUntil: "commit" });
  await expect(page.getByText(exampleAnswer)).toBeVisible();
  await expect(page.locator(".editor-job")).toContainText("bsub -n 8,16");
  await expect(page.locator(".host-taken")).toHaveText(["takes 4", "", "takes 4", "", "takes 4"]);
  await expect(page.getByText("Loading the playground")).toBeHidden();
  const drawn = await page.locator(".column:last-child").textContent();

  releaseScript();
  await expect(playground.editor("Job")).toContainText("bsub -n 8,16");
  await expect(page.getByText(exampleAnswer)).toBeVisible();

  releasePlanner();
  await playground.answered();
  await expect(page.locator(".column:last-child")).toHaveText(drawn);
});

test("an edit or a link takes the example's answer away at once", async ({ page, site, playground }) => {
  const releasePlanner = holdBack(site, planner);
  await page.goto(site.url);
  await page.goto(site.url + fragmentOf(fragmented));
  await expect(playground.editor("Job")).toHaveText(fragmented.job);
  await expect(playground.verdict).toHaveAttribute("data-verdict", "loading");
  await playground.button("Undo").click();
  await expect(playground.verdict).toContainText(exampleAnswer);

  await playground.paste("Job", "bsub -n 2");
  await expect(playground.verdict).toHaveAttribute("data-verdict", "loading");
  await expect(page.locator(".host")).toHaveCount(0);
  releasePlanner();
  await expect(playground.verdict).toContainText("2 tasks on 1 host");
});

for (const source of ["link", "draft"]) {
  test(`a visitor with a ${source} never sees the example's answer`, async ({ page, site, playground }) => {
    if (source === "draft") {
      const draft = JSON.stringify({ input: fragmented, view: "plan" });
      await page.addInitScript((text) => localStorage.setItem("spanplan.draft.v1", text), draft);
    }
    const releaseScript = holdBack(site, script);
    const releasePlanner = holdBack(site, planner);
    await page.goto(site.url + (source === "link" ? fragmentOf(fragmented) : ""), { waitUntil: "commit" });
    await expect(page.getByText("Loading the playground")).toBeVisible();
    await expect(page.getByText(exampleAnswer)).toBeHidden();

    releaseScript();
    await expect(playground.editor("Job")).toHaveText(fragmented.job);
    await expect(playground.verdict).toHaveAttribute("data-verdict", "loading");
    await expect(page.getByText(exampleAnswer)).toHaveCount(0);

    releasePlanner();
    await expect(playground.verdict).toHaveAttribute("data-verdict", "pends");
  });
}

test("a damaged link says that what shows is not its own", async ({ page, site }) => {
  holdBack(site, planner);
  await page.goto(`${site.url}#v1=cut`);
  await expect(page.getByRole("alert")).toContainText("The page shows its usual start instead");
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("a link is not answered with the example", async ({ page, site }) => {
    await page.goto(site.url + fragmentOf(fragmented));
    await expect(page.getByRole("heading", { name: "Will my job fit?" })).toBeVisible();
    await expect(page.getByText(exampleAnswer)).toBeHidden();
  });
});
