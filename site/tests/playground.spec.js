import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bhosts, examples, root } from "./browser.js";
import { expect, fragmented, test } from "./fixtures.js";

test("a pasted bhosts table and a bsub line give counts, plans and placement", async ({ page, playground }) => {
  await playground.open();
  await expect(playground.verdict).toHaveAttribute("data-verdict", "fits");
  await playground.paste("Job", "bsub -n 2");
  await playground.paste(
    "Hosts",
    readFileSync(join(root, "planner/testdata/recorded/fragmented/bhosts-w.txt"), "utf8"),
  );
  await expect(playground.verdict).toContainText("lsf rules");
  await expect(playground.editor("Hosts")).toBeFocused();
  await page.getByLabel("Dialect").selectOption("xce");
  await expect(playground.verdict).toContainText("xce rules");
  await playground.paste("Job", 'bsub -n 4,14 -R "span[ptile=4]"');
  await expect(playground.verdict).toContainText("14 tasks on 4 hosts");
  await expect(page.locator(".count")).toHaveText([/^4 ✓/, /^8 ✓/, /^12 ✓/, /^14 ✓/]);
  await expect(page.locator(".plan-chosen .part")).toHaveText(["4 hostA", "4 hostC", "4 hostE", "2 hostB"]);
  await expect(page.locator(".host-taken")).toHaveText(["takes 4", "takes 2", "takes 4", "", "takes 4", ""]);

  await page.locator(".plan-chosen .part").nth(1).hover();
  await expect(page.locator(".host.lit")).toContainText("hostC");
  await playground.unfold("trace");
  await page.locator(".host", { hasText: "hostC" }).hover();
  await expect(page.locator(".trace .lit")).toContainText("hostC, yes");

  await page.locator(".count").nth(1).click();
  await expect(page.locator(".plan-chosen .part")).toHaveText(["4 hostA", "4 hostC"]);
});

test("a pend is explained, and a fix is applied and undone from the keyboard", async ({ page, playground }) => {
  await playground.open(fragmented);
  await expect(playground.verdict).toContainText("10 slots are free, but at most 5 on one host");
  await expect(playground.part("funnel")).toContainText("Not enough job slot(s): 3 hosts;");
  await expect(page.locator(".releases")).toHaveText("beta: 3 slots");
  await page.locator(".reason").press("Enter");
  await expect(page.locator(".cause")).toHaveText("hosts=1");

  await playground.editor("Job").focus();
  for (
    let presses = 0;
    !(await playground.button("Apply fix 1").evaluate((e) => e === document.activeElement));
    presses++
  ) {
    expect(presses).toBeLessThan(30);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
  await expect(playground.verdict).toHaveAttribute("data-verdict", "fits");
  await expect(playground.editor("Job")).toHaveText("bsub -n 5 -R 'span[hosts=1]' ./a.out");
  await page.keyboard.press("Enter");
  await expect(playground.editor("Job")).toHaveText(fragmented.job);
  await expect(playground.verdict).toHaveAttribute("data-verdict", "pends");
});

test("a ticket reply is copied, and another span is adopted", async ({ playground }) => {
  await playground.open(fragmented);
  expect(await playground.copyReply()).toContain("Your job would have to wait: it needs 8 slots");
  await playground.unfold("spans");
  await playground.button("Use stripe").click();
  await expect(playground.verdict).toContainText("8 tasks on 3 hosts");
});

test("the editor marks errors, mends them, completes and explains", async ({ page, playground }) => {
  await playground.open({ job: "bsub -J 😀 -n 2 -R 'span[host=1]'", hosts: "host slots scratch\na 4 9" });
  await expect(page.locator(".cm-lintRange-error")).toHaveText("host");
  await playground.button("Use hosts").click();
  await expect(playground.editor("Job")).toHaveText("bsub -J 😀 -n 2 -R 'span[hosts=1]'");
  await expect(playground.verdict).toHaveAttribute("data-verdict", "fits");

  await page.locator(".token-section").hover();
  await expect(page.locator(".hover-help a")).toHaveAttribute("href", /\/tools\/spanplan\/manual\/span\/$/);
  await playground.editor("Job").focus();
  await page.keyboard.press("End");
  await page.keyboard.type(" -R rusage[scr");
  await page.getByRole("option", { name: /scratch=/ }).click();
  await page.keyboard.type("4]");
  await expect(page.locator(".reading")).toHaveText("2 tasks, all on one host, 4 scratch a task");
  await expect(playground.verdict).toHaveAttribute("data-loads", "1");

  await playground.paste("Hosts", "host slots\na four");
  await expect(playground.verdict).toHaveAttribute("data-verdict", "invalid");
  await expect(page.locator(".editor-hosts .cm-lintRange-error")).toHaveText("four");
  await playground.paste("Job", " ");
  await expect(playground.verdict).toHaveAttribute("data-verdict", "empty");
});

test("the controls rewrite the text", async ({ page, playground }) => {
  await playground.open(fragmented);
  await page.getByLabel("Up to").fill("12");
  await expect(playground.editor("Job")).toHaveText("bsub -n 8,12 -R 'span[hosts=1]' ./a.out");
  await page.getByRole("combobox", { name: "Layout" }).selectOption("block");
  await page.getByRole("spinbutton", { name: "Block" }).fill("2");
  await expect(playground.editor("Job")).toHaveText("bsub -n 8,12 -R 'span[block=2]' ./a.out");
  await expect(playground.verdict).toContainText("8 of up to 12 tasks");
});

test("the dialect follows the paste, and goes when the paste goes", async ({ page, playground }) => {
  await playground.open({ job: "bsub -n 2" });
  await playground.paste("Hosts", bhosts(3));
  await expect(playground.verdict).toContainText("lsf rules");
  await playground.paste("Hosts", "4 4");
  await expect(playground.verdict).toContainText("xce rules");
  await page.getByLabel("Dialect").selectOption("lsf");
  await expect(playground.verdict).toContainText("lsf rules");
  await page.getByLabel("Dialect").selectOption("automatic");
  await expect(playground.verdict).toContainText("xce rules");
});

test("a user gets from a pend on a project's share to a fix", async ({ page, playground }) => {
  await playground.open();
  await playground.button("Examples").click();
  await page.getByRole("button", { name: /Idle hosts, but no share left/ }).click();
  await expect(playground.verdict).toContainText("project lab/md has only 10 of its 30 left");
  await expect(playground.verdict).toContainText("Starts in about 2 h");
  await expect(playground.part("projects").locator(".current")).toContainText("share: 20 of 30 slots held");
  await expect(playground.editor("Policy")).toBeVisible();
  await playground.unfold("fixes");
  await playground
    .part("fixes")
    .getByRole("listitem")
    .filter({ hasText: "project lab/qm" })
    .getByRole("button")
    .click();
  await expect(playground.verdict).toContainText("Fits now: 16 tasks");
  await expect(playground.editor("Job")).toContainText("-P lab/qm");
});

test("a forecast is drawn, its advice applied, and a long one cancelled", async ({ page, playground }) => {
  await playground.open(examples().find((each) => each.title === "Reservation and backfill").input);
  await playground.button("Forecast").click();
  for (const kind of ["running", "booked", "backfilled", "forecast"])
    await expect(page.locator(`.timeline .bar-${kind}`)).toHaveCount(1);
  await playground.button("Apply").click();
  await expect(page.locator(".jobs > li").nth(1)).toContainText("Would start now");

  await playground.paste("Hosts", "host maxslots slots\nn[1-20000] 8 8");
  await playground.paste("Job", "bsub -n 64 -W 60 -J 'w[1-1000]'\n".repeat(40));
  await expect(page.getByRole("progressbar")).toBeVisible();
  await playground.paste("Job", "bsub -n 2");
  await expect(playground.verdict).toContainText("of 1 job, 1 would start now");
});

test("ten thousand hosts that all differ are drawn only where in view", async ({ page, playground }) => {
  await playground.open({ job: "bsub" });
  await playground.paste("Hosts", Array.from({ length: 10_000 }, (_, i) => `n${i} ${i + 1}`).join("\n"));
  await expect(page.locator(".host")).toHaveCount(11);
  await page.locator(".picture").evaluate((picture) => (picture.scrollTop = picture.scrollHeight));
  await expect(page.locator(".host").last()).toContainText("2 free");
  await playground.paste("Job", "bsub -n 2");
  await expect(page.locator(".host").first()).toContainText("takes 2");
  await playground.paste("Hosts", bhosts(10_000));
  await expect(page.locator(".host").nth(1)).toContainText("alike");
});

test("files are dropped in the encodings that spreadsheets save", async ({ page, playground }) => {
  await playground.open({ job: "bsub -n 7" });
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "hosts.txt"));
      return transfer;
    },
    [...Buffer.from("\uFEFFHost\tSlots\r\nnœud\t7\r\n", "utf16le")],
  );
  await page.dispatchEvent("h1", "drop", { dataTransfer });
  await expect(page.locator(".plan-chosen .part")).toHaveText("7 nœud");

  const workbook = { name: "hosts.xlsx", mimeType: "application/zip", buffer: Buffer.from("PK\x03\x04\x14\0\0\0") };
  await page.locator("input[type=file]").setInputFiles(workbook);
  await expect(page.getByRole("alert")).toContainText("hosts.xlsx is not plain text");
  await expect(playground.editor("Hosts")).toContainText("nœud");
});

test("hostile names stay text", async ({ page, playground }) => {
  const name = "<img src=x onerror=alert(1)>";
  await playground.open({ job: `bsub -W 9 -J '${name}'`, hosts: `host,slots\n${name},4\n</script><b id=bold>,0` });
  await expect(page.locator(".host-name").first()).toHaveText(name);
  await playground.unfold("table");
  await playground.button("Forecast").click();
  await expect(page.locator(".timeline")).toContainText(name);
  await expect(page.locator("img[src], #bold")).toHaveCount(0);
});

test.describe("when the planner fails", () => {
  test.use({ serviceWorkers: "block" });

  test("to load, the page says so and can try again", async ({ site, playground }) => {
    site.intercept = (name) => (name.endsWith(".wasm") ? false : undefined);
    await playground.open(fragmented);
    await expect(playground.verdict).toContainText("could not be loaded");
    await expect(playground.editor("Job")).toHaveText(fragmented.job);
    site.intercept = () => undefined;
    await playground.button("Try again").click();
    await expect(playground.verdict).toHaveAttribute("data-verdict", "pends");
  });

  test("by crashing, it is restarted and the input survives", async ({ page, playground }) => {
    await playground.open(fragmented);
    await page.workers()[0].evaluate(() => (self.spanplanCall = () => [][0].crash));
    await playground.paste("Job", "bsub -n 9");
    await expect(playground.verdict).toContainText("9 tasks on 3 hosts");
  });
});
