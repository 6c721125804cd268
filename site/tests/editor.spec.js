// The job's editor, and the controls under it.

import { expect, fragmented, test } from "./fixtures.js";

test.use({ serviceWorkers: "block" });

test("Enter takes an offer that was asked for, and an error's link moves the cursor", async ({ page, playground }) => {
  const job = playground.editor("Job");
  await playground.open(fragmented);
  await playground.paste("Job", "span[pt");
  await page.keyboard.press("Control+Space");
  await expect(page.getByRole("option", { name: /^ptile/, selected: true })).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(job.locator(".cm-line")).toHaveText(["span[ptile="]);

  await playground.paste("Job", "bsub -R 'span[ptile=0]' ./a.out");
  await playground.button("job 1:21").click();
  await expect(job).toBeFocused();
  await page.keyboard.press("Delete");
  await page.keyboard.type("1");
  await expect(job).toHaveText("bsub -R 'span[ptile=1]' ./a.out");
});

// The fixture fails a test that breaks the policy.
test("typing over coloured text keeps to the Content-Security-Policy", async ({ page, playground }) => {
  const job = playground.editor("Job");
  await playground.open(fragmented);
  for (const text of ["-n 4", "span[hosts=1]", "ssd"]) {
    await expect(job.locator("[class*=token-]").first()).toBeVisible();
    await job.press("ControlOrMeta+a");
    await page.keyboard.type(text);
    await expect(job).toHaveText(text);
  }
});

test("the controls say why a value is not used, and remember a size", async ({ page, playground }) => {
  const job = playground.editor("Job");
  const layout = page.getByRole("combobox", { name: "Layout" });
  const problem = page.locator(".control-problem");
  await playground.open({ ...fragmented, job: "bsub -n 16 -R 'span[ptile=8]'" });
  for (const [name, bad, good, least] of [
    ["Tasks", "0", "16", 1],
    ["Up to", "4", "16", 16],
    ["Per host", "2.5", "8", 1],
  ]) {
    const field = page.getByRole("spinbutton", { name });
    await field.fill(bad);
    await field.blur();
    await expect(problem).toContainText(`“${name}” takes a whole number from ${least} `);
    await field.fill(good);
    await expect(problem).toHaveCount(0);
  }

  await layout.selectOption("one-host");
  await expect(playground.verdict).toHaveAttribute("data-verdict", "pends");
  await expect(page.locator(".reading")).toContainText("one host");
  await layout.selectOption("ptile");
  await expect(job).toHaveText("bsub -n 16 -R 'span[ptile=8]'");

  await playground.paste("Job", "bsub -n 4 -R 'span[gtile=2]'");
  await expect(layout).toHaveValue("none");
  await layout.selectOption("block");
  await expect(problem).toContainText("block and gtile cannot be used together");
  await expect(layout).toHaveValue("none");
  await layout.selectOption("one-host");
  await expect(job).toHaveText("bsub -n 4 -R 'span[hosts=1:gtile=2]'");
});
