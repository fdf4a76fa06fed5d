import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./scripts/browsers.mjs";

// A sub-path, since the site must work under any.
const site = "http://127.0.0.1:8917/some/sub/path/";

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  workers: 2,
  timeout: 60_000,
  forbidOnly: true,
  reporter: "dot",
  webServer: { command: "node scripts/serve.mjs dist 8917 /some/sub/path/", url: site },
  use: { baseURL: site, actionTimeout: 15_000, viewport: { width: 1440, height: 900 }, launchOptions: chromiumOptions },
});
