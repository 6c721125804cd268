import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/browser.js";

export default defineConfig({
  testDir: "tests",
  // The Worker's tests take longest, so they start first and do not run alone at the end.
  projects: [
    { name: "worker", testMatch: "worker.spec.js" },
    { name: "site", testMatch: "*.spec.js", testIgnore: "worker.spec.js" },
  ],
  outputDir: "../dist/test-results",
  reporter: "list",
  forbidOnly: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: { launchOptions, viewport: { width: 1280, height: 900 } },
});
