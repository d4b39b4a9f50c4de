import { defineConfig } from "@playwright/test";

import { launchOptions } from "./chromium.js";

export default defineConfig({
  testDir: "tests",
  workers: 1,
  forbidOnly: true,
  reporter: "dot",
  // These only bound a hang: nothing here is timed.
  timeout: 300_000,
  expect: { timeout: 20_000 },
  use: { launchOptions, permissions: ["clipboard-read", "clipboard-write"] },
});
