import { test as base, expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fragmentOf, root, serveSite } from "./browser.js";

/** The playground as a user handles it. */
export function playgroundOn(page, site) {
  const editor = (name) => page.getByRole("textbox", { name, exact: true });
  return {
    editor,
    verdict: page.locator("[data-verdict]"),
    button: (name) => page.getByRole("button", { name, exact: true }),
    part: (name) => page.locator(`[data-part=${name}]`),
    tab: (name) => page.getByRole("tab", { name }),
    /** Brings a part into sight: it chooses the tab that it is under, if any, and opens it if it is folded. */
    async unfold(name) {
      const [tab, folds] = await this.part(name).evaluate((part) => [
        part.closest("[role=tabpanel]")?.getAttribute("aria-labelledby"),
        part.matches("details"),
      ]);
      if (tab) await page.locator(`[id="${tab}"]`).click();
      if (folds) await page.locator(`[data-part=${name}] > summary`).click();
    },
    async open(input) {
      await page.goto(site.url + (input ? fragmentOf(input) : ""));
      await this.answered();
    },
    /** Waits for the planner itself: the opening example's answer is there before it has loaded. */
    answered: () =>
      expect(page.locator("[data-loads]:not([data-verdict=loading]), [data-verdict=error]")).toBeVisible(),
    /** Opens the reply, and gives what its button copies. */
    async copyReply(name = "Ticket reply") {
      await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
      await this.button(name).click();
      await this.button("Copy the reply").click();
      await expect(page.getByText("Copied.", { exact: true })).toBeVisible();
      await this.button("Close").click();
      return page.evaluate(() => navigator.clipboard.readText());
    },
    async pickJob(id) {
      await page.locator(".job-chooser input").fill(id);
      await page.keyboard.press("Enter");
    },
    /** The browser's drafts, by their keys, as JSON. */
    drafts: () =>
      page.evaluate(async () => {
        const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
        if ((await indexedDB.databases()).length === 0) return "{}";
        const store = (await done(indexedDB.open("spanplan"))).transaction("drafts.v2").objectStore("drafts.v2");
        const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
        return JSON.stringify(Object.fromEntries(keys.map((key, i) => [key, values[i]])));
      }),
    async paste(name, text) {
      await editor(name).click();
      await page.keyboard.press("ControlOrMeta+a");
      await editor(name).evaluate((element, pasted) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", pasted);
        element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
      }, text);
    },
  };
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const site = await serveSite();
    await use(site);
    site.close();
  },
  // Every test also checks that nothing is thrown, breaks the page's policy, or goes to anyone else.
  page: async ({ page, site }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
    page.on(
      "request",
      (request) => /^http/.test(request.url()) && !request.url().startsWith(site.url) && faults.push(request.url()),
    );
    await use(page);
    expect(faults).toEqual([]);
  },
  playground: ({ page, site }, use) => use(playgroundOn(page, site)),
});

export { expect };

export const fragmented = {
  job: "bsub -n 8 -R 'span[hosts=1]' ./a.out",
  hosts: "host maxslots slots\nalpha 16 3\nbeta 16 5\ngamma 16 2",
};

export const killedReport = readFileSync(join(root, "site/tests/testdata/job-report.txt"), "utf8");
