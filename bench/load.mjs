// Slow 4G: 150 ms of latency, 200 KB/s and a CPU four times slower, with gzip and a cold cache.
import { address, newPage, quantile, report } from "./harness.mjs";

const RUNS = 5;

/**
 * @param {string} fragment
 * @param {string} figure What the link is for, which may come from the worker.
 * @returns {Promise<{ painted: number, live: number, shown: number, bytes: number }>}
 */
async function load(fragment, figure) {
  const page = await newPage();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", { offline: false, latency: 150, downloadThroughput: 200e3, uploadThroughput: 200e3 });
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.addInitScript((figure) => {
    new MutationObserver(() => {
      if (!document.documentElement?.hasAttribute("data-live")) return;
      performance.mark("live");
      if (document.querySelector(`[data-figure=${figure}]`)) performance.mark("shown");
    }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-live"] });
  }, figure);
  await page.goto(address + fragment, { waitUntil: "commit" });
  await page.waitForFunction(() => performance.getEntriesByName("shown").length, null, { polling: 500 });
  const times = await page.evaluate(() => {
    const [painted, live, shown] = ["first-contentful-paint", "live", "shown"].map((name) => performance.getEntriesByName(name)[0].startTime);
    const fetched = /** @type {PerformanceResourceTiming[]} */ ([...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]);
    return { painted, live, shown, bytes: fetched.filter((entry) => entry.startTime < live && !entry.name.includes("worker")).reduce((sum, entry) => sum + entry.encodedBodySize, 0) };
  });
  await page.close();
  return times;
}

/**
 * @param {string} fragment
 * @param {string} figure
 * @returns {Promise<(what: "painted" | "live" | "shown" | "bytes") => number>} The median of each.
 */
async function medians(fragment, figure) {
  /** @type {Awaited<ReturnType<typeof load>>[]} */
  const runs = [];
  while (runs.length < RUNS) runs.push(await load(fragment, figure));
  return (what) => quantile(runs.map((run) => run[what]), 0.5);
}

export async function run() {
  const opening = await medians("", "nodes");
  report("Gzipped before the page is live", opening("bytes") / 1e3, "KB", 300);
  report("Slow 4G, opening page: answer on screen", opening("painted"), "ms", 700);
  report("Slow 4G, opening page: live", opening("live"), "ms", 2_000);
  report("Slow 4G, a link: live", (await medians("#rate=1k/s&row=1KB&ttl=365d&hot=100/s&typical=2/day", "nodes"))("live"), "ms", 2_000);
  const cost = await medians("#preset=cars&tab=cost", "monthly-cost");
  report("Slow 4G, a link to the Cost tab: live", cost("live"), "ms", 2_000);
  report("Slow 4G, a link to the Cost tab: the tab filled by the worker", cost("shown"), "ms");
}
