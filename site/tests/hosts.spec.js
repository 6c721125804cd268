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
  await playground.unfold("funnel");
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

test("a long picture follows the wheel, says what it holds, and is whole on a phone", async ({ page, playground }) => {
  const bigmem = Array.from({ length: 40 }, (_, i) => `bigmem-${10 + i}.cluster.example.org ${140 - i}`);
  await playground.open({ job: "bsub -n 200 -R 'span[ptile=100]'", hosts: ["login 1", ...bigmem].join("\n") });
  const picture = page.locator(".picture");
  await expect(page.locator(".rows-in-view")).toContainText("Rows 1 to 8 of 41");
  // At the lower edge, the wheel brings a row under the pointer that was out of view.
  await picture.hover({ position: { x: 200, y: 345 } });
  for (const top of [110, 220, 330, 440, 550]) {
    await page.mouse.wheel(0, 110);
    await picture.hover({ position: { x: 200 + top / 10, y: 345 } });
    await expect.poll(() => picture.evaluate((element) => element.scrollTop)).toBe(top);
  }
  await expect(page.locator(".rows-in-view")).toContainText("Rows 14 to 21 of 41");

  await page.setViewportSize({ width: 375, height: 700 });
  await expect(page.locator(".host-taken").first()).toHaveText("takes 100");
  const overflows = (element) => element.scrollWidth > element.clientWidth;
  expect(await page.locator(".host-taken").first().evaluate(overflows)).toBe(false);
  expect(await picture.evaluate(overflows)).toBe(false);

  await playground.paste(
    "Hosts",
    ["login 1", ...bigmem.slice(0, 2), "gpu-1-infiniband 1", "gpu-2-infiniband 1"].join("\n"),
  );
  await expect(page.locator(".host-name")).toHaveText(["login", "bigmem-10…", "bigmem-11…", "gpu-1…", "gpu-2…"]);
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
