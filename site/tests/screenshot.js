// Draws the README's picture.

import { chromium } from "@playwright/test";
import { join } from "node:path";
import { examples, fragmentOf, launchOptions, root, serveSite } from "./browser.js";

const site = await serveSite();
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1280, height: 1000 } });
await page.goto(site.url + fragmentOf(examples().find((each) => each.title.startsWith("Enough slots")).input));
await page.locator(".host").first().waitFor();
await page.screenshot({ path: join(root, "content/screenshot.png") });
await browser.close();
site.close();
