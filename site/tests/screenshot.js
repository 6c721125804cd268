// Draws the README's picture.

import { chromium } from "@playwright/test";
import { join } from "node:path";
import { examples, fragmentOf, launchOptions, root, serveSite } from "./browser.js";

const site = await serveSite();
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
await page.goto(site.url + fragmentOf(examples().find((each) => each.title.startsWith("Enough slots")).input));
await page.locator(".host").first().waitFor();
// The picture ends under the third span: one that fits stands on each side of the job's own.
const { y, height } = await page.locator(".spans tbody tr").nth(2).boundingBox();
const clip = { x: 0, y: 0, width: 1280, height: Math.ceil(y + height) };
await page.screenshot({ path: join(root, "content/screenshot.png"), fullPage: true, clip });
await browser.close();
site.close();
