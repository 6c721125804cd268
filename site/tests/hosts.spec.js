// Any one host can be asked about, and the picture tells the truth.

import { bhosts, examples, fragmentOf } from "./browser.js";
import { expect, test } from "./fixtures.js";

test.use({ serviceWorkers: "block" });

const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

test("of 2,000 hosts, any can be found, every group opens, and the placement is copied whole", async ({
  page,
  context,
  playground,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await playground.open({ job: "bsub -n 8000 -R 'span[ptile=32]'", hosts: bhosts(2000), settings: { dialect: "lsf" } });
  await page.getByLabel("Find a host").fill("node001950");
  await expect(playground.part("find")).toContainText(/64 of 64 slots free.*Not needed/);
  await playground.button("Copy the placement").click();
  await expect.poll(async () => (await clipboard(page)).trim().split("\n").length).toBe(250);
  await page.getByRole("button", { name: /alike/ }).first().click();
  await expect(page.locator(".open-row textarea")).toHaveValue(/node000000 node000065/);

  await playground.paste("Job", "bsub -n 80000 -R 'span[ptile=32]'");
  await expect(playground.part("find")).toContainText("Not used, as the whole job pends");
  await page.locator("[data-group=usable]").getByRole("button", { name: /more/ }).click();
  await expect(page.locator("[data-group=usable] textarea")).toHaveValue(/node001950/);
});

test("long names keep what tells them apart, and counts, tasks and controls are true", async ({ page, playground }) => {
  await playground.open({
    job: "bsub -n 2,3 -R '{span[hosts=1] affinity[core(2)]} || {span[stripe]}'",
    hosts: "compute-east-rack01-node[07-08].cluster.example.org 4",
  });
  await expect(page.locator(".host-name")).toHaveText(["…ode07…", "…ode08…"]);
  await expect(page.locator(".count")).toHaveText([/^2 ✓/, /^3 ✓.*by alternative 2/]);
  await expect(page.locator(".host").first()).toContainText(/takes 2.*2 tasks in 4 slots/);
  await expect(page.getByLabel("Up to")).toHaveValue("");

  await playground.unfold("policy");
  await playground.paste("Policy", "settings: {dialect: lsf}\nqueues: [{name: smp, res_req: 'span[hosts=1]'}]");
  await playground.paste("Job", "bsub -q smp -n 2");
  await expect(page.getByRole("combobox", { name: "Layout" })).toHaveValue("one-host");
});

test("a label of the timeline shows each word whole or not at all", async ({ page, site }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  const { input } = examples().find((each) => each.title === "Reservation and backfill");
  await page.goto(`${site.url}${fragmentOf(input)}&view=forecast`);
  await expect(page.locator(".timeline .bar").first()).toBeVisible();
  const standings = await page.locator(".whole-words span").evaluateAll((words) =>
    words.map((word) => {
      const [own, frame] = [word, word.parentElement].map((each) => each.getBoundingClientRect());
      if (own.top >= frame.bottom - 1) return "hidden";
      return own.right <= frame.right + 0.5 ? "whole" : "cut";
    }),
  );
  expect(new Set(standings)).toEqual(new Set(["whole", "hidden"]));
});

test("a file goes where its content says, whatever its name", async ({ page, playground }) => {
  await playground.open({ job: "bsub", hosts: "8" });
  const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await page
    .locator("input[type=file]")
    .setInputFiles([file("a.txt", "#BSUB -n 3 -q x\nrun"), file("b.sh", "queues: [{name: x}]")]);
  await expect(page.locator(".undo")).toContainText("Opened a.txt as Job. Opened b.sh as Policy.");
  await expect(playground.verdict).toContainText("3 tasks");
});
