// A site's own playground.

import { test as plain } from "@playwright/test";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { bhosts, serveCluster } from "./browser.js";
import { expect, playgroundOn, test } from "./fixtures.js";

function capture(hosts, minutesAgo) {
  const when = new Date(Date.now() - minutesAgo * 60_000).toISOString().replace(/\.\d+/, "");
  return `# spanplan capture ${when}\n$ lsid\nMy cluster name is birch\n$ bhosts -w\n${bhosts(hosts)}$\n# end of capture\n`;
}

plain("a served cluster is planned on, refreshed, and left out of a short link", async ({ page }) => {
  const file = plain.info().outputPath("cluster.txt");
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, capture(3000, 40));
  const server = await serveCluster(file);
  try {
    const playground = playgroundOn(page, server);
    const card = page.locator(".cluster-card");
    await playground.open();
    await expect(card).toContainText(/birch, as captured 4\d minutes ago, under the lsf rules. 3,000 hosts.*stale/);
    await playground.paste("Job", "bsub -n 640 -R 'span[ptile=64]'");
    await expect(playground.verdict).toContainText(/lsf rules.*640 tasks on 10 hosts/);

    await playground.button("Share").click();
    const link = await page.getByLabel("Link", { exact: true }).inputValue();
    expect(link).toMatch(/#v2=.{50,200}&cluster=birch$/);
    await playground.button("Close").click();

    writeFileSync(file, capture(100, 0));
    await playground.button("Refresh").click();
    await expect(playground.verdict).toHaveAttribute("data-verdict", "pends");
    await expect(card).toContainText("just now");
    await expect(card).not.toContainText("stale");

    // The server keeps the last good file, so only a header tells of the next.
    writeFileSync(file, capture(200, 0).slice(0, -200));
    await playground.button("Refresh").click();
    await expect(card).toContainText(/100 hosts.*A newer file could not be used: the server refused it/);
    writeFileSync(file, capture(100, 0));
    await playground.button("Refresh").click();
    await expect(card).not.toContainText("newer");

    await playground.paste("Hosts", "n[1-10] 64");
    await expect(card).toContainText("The hosts that you pasted are used instead.");
    await expect(playground.verdict).toHaveAttribute("data-verdict", "fits");

    await page.goto("about:blank");
    await page.goto(link);
    await expect(playground.verdict).toHaveAttribute("data-verdict", "pends");
    await expect(page.getByRole("alert")).toHaveCount(0);

    // The offline copy has the page, and no snapshot.
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    server.close();
    await page.reload();
    await expect(card).toContainText("could not be loaded");
  } finally {
    server.close();
  }
});

test("a static site keeps its last good file, and a link says when it is opened elsewhere", async ({
  page,
  site,
  playground,
}) => {
  let file = capture(10, 1);
  site.intercept = (name, built) =>
    ({ "index.html": String(built).replace('lang="en"', 'lang="en" data-cluster'), "cluster.txt": file })[name];
  await playground.open();
  await playground.paste("Job", "bsub -n 2");
  await expect(playground.verdict).toHaveAttribute("data-verdict", "fits");
  file = file.slice(0, -200);
  await playground.button("Refresh").click();
  await expect(page.locator(".cluster-card")).toContainText(/10 hosts.*A newer file could not be used/);
  await expect(playground.verdict).toHaveAttribute("data-verdict", "fits");

  await expect(page).toHaveURL(/cluster=birch/);
  site.intercept = () => undefined;
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("This link was made on the cluster birch");
  await expect(playground.verdict).toHaveAttribute("data-verdict", "accepted");
});
