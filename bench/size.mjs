// The gzipped bytes that a first visit fetches before the page is live.
import { address, newPage, report } from "./harness.mjs";

export async function run() {
  const page = await newPage();
  await page.goto(address);
  await page.waitForSelector("[data-live]");
  const bytes = await page.evaluate(() => {
    const entries = [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")];
    return entries.reduce((sum, entry) => sum + /** @type {PerformanceResourceTiming} */ (entry).encodedBodySize, 0);
  });
  report("Gzipped before the page is live", bytes / 1e3, "KB", 300);
  await page.close();
}
