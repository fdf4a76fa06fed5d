// Retakes the README's screenshot and the link preview from the site in dist/.
import { chromium } from "@playwright/test";
import { chromiumOptions } from "./browsers.mjs";
import { serve } from "./serve.mjs";

const server = await serve("dist");
const browser = await chromium.launch(chromiumOptions);
for (const [path, height] of /** @type {const} */ ([["docs/screenshot.png", 900], ["static/preview.png", 754]])) {
  const page = await browser.newPage({ viewport: { width: 1440, height } });
  await page.goto(server.address);
  await page.waitForSelector("[data-live]");
  await page.waitForTimeout(500);
  await page.screenshot({ path });
}
await browser.close();
server.close();
