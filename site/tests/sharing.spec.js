import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { fragmentOf } from "./browser.js";
import { expect, fragmented, playgroundOn, test } from "./fixtures.js";

const sample = (name) => readFileSync(new URL(`testdata/${name}`, import.meta.url), "utf8").trim();
const inputOf = (link) => JSON.parse(inflateRawSync(Buffer.from(new URL(link).hash.slice(4), "base64url")));

test("the address is the link, and opens in a fresh profile", async ({ page, browser, site, playground }) => {
  await playground.open({ job: "" });
  const entries = await page.evaluate(() => history.length);
  await playground.paste("Hosts", "4,1");
  await playground.paste("Job", "bsub -n");
  await page.keyboard.type(" 5");
  await expect.poll(() => page.url().includes("#") && inputOf(page.url()).job).toBe("bsub -n 5");
  expect(inputOf(page.url()).settings).toEqual({});
  expect(await page.evaluate(() => history.length)).toBe(entries);

  const fresh = await (await browser.newContext()).newPage();
  await fresh.goto(page.url());
  await expect(playgroundOn(fresh, site).verdict).toContainText("5 tasks on 2 hosts");
  await fresh.getByLabel("Dialect").selectOption("xce-released");
  await expect(playgroundOn(fresh, site).verdict).toHaveAttribute("data-verdict", "pends");
  await fresh.context().close();
});

for (const format of ["link", "draft"]) {
  test(`a ${format} of version 1 opens whole`, async ({ page, site, playground }) => {
    if (format === "draft")
      await page.addInitScript((draft) => localStorage.setItem("spanplan.draft.v1", draft), sample("draft-v1.json"));
    await page.goto(site.url + (format === "link" ? sample("link-v1.txt") : ""));
    await expect(page.locator(".jobs")).toContainText("Would start now, with 5 tasks");
    await expect(playground.verdict).toContainText("lsf rules");
    await expect(page.getByLabel("Submitted by")).toHaveValue("u1");
    await expect(playground.part("settings")).toContainText("changed: reserve");
  });
}

test("a bad link gets a message and leaves the draft alone", async ({ page, site, playground }) => {
  await playground.open();
  await playground.paste("Job", "bsub -n 3 ./mine");
  await expect.poll(() => playground.drafts()).toContain("./mine");
  const draft = await playground.drafts();
  for (const [fragment, message] of [
    [fragmentOf(fragmented).slice(0, -9), "damaged"],
    [fragmentOf({ job: 4 }), "damaged"],
    ["#v9=abc", "later release"],
    [`#v1=${deflateRawSync(Buffer.alloc((64 << 20) + 1)).toString("base64url")}`, "64 MiB"],
  ]) {
    await page.goto("about:blank");
    await page.goto(site.url + fragment);
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(playground.editor("Job")).toHaveText("bsub -n 3 ./mine");
    expect(await playground.drafts()).toBe(draft);
  }
});

test("a link opens with the punctuation of a sentence after it", async ({ page, site, playground }) => {
  for (const [i, end] of [".", ")", "&view=forecast).", '">,'].entries()) {
    await page.goto(site.url + fragmentOf({ job: `bsub -n ${i + 1}` }) + end);
    await expect(playground.editor("Job")).toHaveText(`bsub -n ${i + 1}`);
    await expect(playground.button("Forecast")).toHaveAttribute("aria-pressed", String(end.includes("view")));
  }
});

test("a long text comes out of its link whole", async ({ page, playground }) => {
  // The text is packed in pieces, and one of these characters is cut in two at the end of each.
  const hosts = `host slots note\na 4 ${"😀".repeat(40_000)}\\\n`;
  await playground.open({ job: "bsub -n 1", hosts });
  await playground.paste("Job", "bsub -n 2");
  await expect.poll(() => page.url().includes("#") && inputOf(page.url())).toMatchObject({ job: "bsub -n 2", hosts });
});

test("a table too large for a link goes out and comes back as a scenario file", async ({ page, playground }) => {
  await playground.open({ job: "bsub -n 3000", settings: { dialect: "lsf" } });
  await playground.paste(
    "Hosts",
    Array.from({ length: 3000 }, () => `n${randomBytes(12).toString("hex")} 1`).join("\n"),
  );
  await expect(page.getByRole("alert")).toContainText("too large for a link");
  expect(page.url()).not.toContain("#");
  await playground.button("Share").click();
  const saving = page.waitForEvent("download");
  await playground.button("Save a scenario file").click();
  const buffer = readFileSync(await (await saving).path());
  await playground.button("Close").click();

  await playground.paste("Job", "bsub");
  await playground.paste("Hosts", "1");
  await page.getByLabel("Dialect").selectOption("xce");
  await page.locator("input[type=file]").setInputFiles({ name: "scenario.txtar", mimeType: "text/plain", buffer });
  await expect(playground.verdict).toContainText(/lsf rules.*3,000 tasks on 3,000 hosts/);
});

test("a terminal's secrets reach no address and no shared file, and outlast a reload", async ({ page, playground }) => {
  const saved = async (button) => {
    const saving = page.waitForEvent("download");
    await playground.button(button).click();
    return readFileSync(await (await saving).path(), "utf8");
  };
  await playground.open();
  await playground.paste("Hosts", "$ export TOKEN=hunter2\n$ cat hosts.txt\nhost slots\na 4");
  await playground.paste("Job", "bsub -n 3 ./a.out --password hunter2");
  await expect.poll(() => page.url().includes("#") && inputOf(page.url()).job).toBe("bsub -n 3 ./a.out");
  expect(JSON.stringify(inputOf(page.url()))).not.toContain("hunter2");

  await page.reload();
  await expect(playground.editor("Job")).toContainText("--password hunter2");
  await expect(playground.editor("Hosts")).toContainText("TOKEN=hunter2");
  await playground.button("Share").click();
  await expect(page.getByLabel("What is shared")).toHaveValue(/bsub -n 3 .\/a.out\n[^]*a 4/);
  expect(await saved("Save a scenario file")).not.toContain("hunter2");
  expect(await saved("Save my own copy")).toMatch(/--password hunter2[^]*TOKEN=hunter2/);
});

test("names can be replaced before sharing", async ({ page, playground }) => {
  await playground.open({ ...fragmented, hosts: `${fragmented.hosts}\nn[1-3000] 4 0`, user: "alphonse" });
  await playground.button("Share").click();
  await page.getByLabel("Replace host and user names").check();
  await expect(page.getByLabel("What is shared")).toHaveValue(/host\[4-3003\][^]*-- user --\nuser1/);
  expect(JSON.stringify(inputOf(await page.getByLabel("Link", { exact: true }).inputValue()))).not.toMatch(
    /alph|beta|gamma/,
  );
});

test("after one visit, playground and manual work offline", async ({ page, site, playground }) => {
  await playground.open();
  const keptFiles = async () =>
    (await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys())))
      .flat()
      .map((request) => request.url);
  await expect.poll(async () => (await page.evaluate(keptFiles)).join()).toContain(".wasm");
  site.close();
  await page.goto(`${site.url}manual/span/`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("span");
  await page.getByRole("link", { name: "Open in the playground" }).first().click();
  await expect(playground.verdict).toContainText("6 of up to 16 tasks");
  await page.goto(`${site.url}manual/cu`);
  await expect(page).toHaveURL(`${site.url}manual/cu/`);
});

test("the offline copy stands in for a server that fails or hangs", async ({ page, site }) => {
  await page.goto(`${site.url}manual/`);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  site.status = 503;
  expect((await page.goto(`${site.url}manual/span/`)).status()).toBe(200);
  site.intercept = () => new Promise(() => undefined);
  await page.goto(`${site.url}manual/cu/`);
  await expect(page.getByRole("heading", { level: 1 })).toContainText("cu");
});
