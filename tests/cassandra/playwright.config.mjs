import browser from "../../playwright.config.mjs";

export default {
  ...browser,
  testDir: ".",
  outputDir: "../../test-results/cassandra",
  fullyParallel: false,
  workers: 1,
  timeout: 30 * 60_000,
  reporter: "list",
  webServer: { ...browser.webServer, cwd: "../.." },
};
