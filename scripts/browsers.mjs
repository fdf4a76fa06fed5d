// Finds the browsers that tests drive. Run with a browser's name, it prints the path or fails.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";

const CANDIDATES = {
  chromium: [
    process.env.CHROMIUM,
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    chromium.executablePath(),
  ],
  webkit: ["WebKitWebDriver"],
  firefox: [process.env.FIREFOX, "firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"],
};

/**
 * @param {keyof typeof CANDIDATES} browser
 * @returns {string | undefined}
 */
export function findBrowser(browser) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return CANDIDATES[browser]
    .flatMap((name) => (!name ? [] : name.includes("/") ? [name] : folders.map((folder) => join(folder, name))))
    .find((path) => existsSync(path));
}

/** @type {import("@playwright/test").LaunchOptions} */
export const chromiumOptions = {
  executablePath: findBrowser("chromium"),
  args: ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
};

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const path = findBrowser(/** @type {keyof typeof CANDIDATES} */ (process.argv[2]));
  if (path) console.log(path);
  else process.exitCode = 1;
}
