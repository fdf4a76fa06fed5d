// Slow 4G, throttled at the server so that every download shares the line: 150 ms of latency and 200 KB/s, with gzip and
// no cache headers. The page's CPU is four times slower.
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { browser, quantile, report } from "./harness.mjs";

const RUNS = 3;
const [LATENCY_MILLISECONDS, BYTES_A_MILLISECOND, PACKET] = [150, 200, 2_800];
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm", ".svg": "image/svg+xml" };
const files = new Map(readdirSync("dist").map((name) => [name, gzipSync(readFileSync(`dist/${name}`))]));

/** @type {[string, string, string, number][]} A name, a link, what it is for, and the limit in milliseconds. */
const LINKS = [
  ["a plan", "rate=1k/s&row=1KB&ttl=365d&hot=100/s&typical=2/day", "[data-figure=nodes]", 2_000],
  ["Cost", "preset=cars&tab=cost", "[data-figure=monthly-cost]", 2_900],
  ["Failure", "preset=messaging&tab=failure", "[data-figure=repair]", 2_900],
  ["Practice", "view=practice&drill=chat&seed=3", ".ask", 2_900],
  ["Running cluster", "view=cluster&cluster_nodes=9&cluster_disk=2TB&cluster_load=1TB&cluster_growth=3GB", "[data-verdict]", 2_900],
  ["Schema", "preset=chat&tab=schema", "[data-export=cql]", 2_900],
];

let [lineIsFreeAt, sent] = [0, 0];
const server = createServer(async (request, response) => {
  const name = request.url?.slice(1) || "index.html";
  const body = files.get(name) ?? gzipSync("");
  await setTimeout(LATENCY_MILLISECONDS);
  response.writeHead(files.has(name) ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "", "content-encoding": "gzip" });
  for (let start = 0; start < body.length && !response.destroyed; start += PACKET) {
    const packet = body.subarray(start, start + PACKET);
    // A timer that fires a little late leaves the line no idle time.
    lineIsFreeAt = Math.max(lineIsFreeAt, performance.now() - 3) + packet.length / BYTES_A_MILLISECOND;
    await setTimeout(Math.max(0, lineIsFreeAt - performance.now()));
    response.write(packet);
    sent += packet.length;
  }
  response.end();
});

/**
 * @param {import("@playwright/test").BrowserContext} context
 * @param {string} fragment
 * @param {string} selector
 * @returns {Promise<{ painted: number, shown: number, page: import("./harness.mjs").Page }>}
 */
async function load(context, fragment, selector) {
  const page = await context.newPage();
  await (await context.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.addInitScript((selector) => {
    const look = () => document.querySelector(`[data-live] ${selector}`) && performance.mark("shown");
    new MutationObserver(look).observe(document, { subtree: true, childList: true, attributeFilter: ["data-live"] });
  }, selector);
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await page.goto(`http://127.0.0.1:${port}/#${fragment}`, { waitUntil: "commit" });
  await page.waitForFunction(() => performance.getEntriesByName("shown").length, null, { polling: 500 });
  const [painted, shown] = await page.evaluate(() => ["first-contentful-paint", "shown"].map((name) => performance.getEntriesByName(name)[0]?.startTime));
  return { painted, shown, page };
}

/** @type {(fragment: string, selector: string, what: "painted" | "shown") => Promise<number>} */
async function onAFirstVisit(fragment, selector, what) {
  const times = [];
  while (times.length < RUNS) {
    const context = await browser.newContext();
    times.push((await load(context, fragment, selector))[what]);
    await context.close();
  }
  return quantile(times, 0.5);
}

export async function run() {
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  report("Slow 4G, opening page: answer on screen", await onAFirstVisit("", "[data-figure=nodes]", "painted"), "ms", 700);
  for (const [name, fragment, selector, limit] of LINKS) report(`Slow 4G, a link to ${name}`, await onAFirstVisit(fragment, selector, "shown"), "ms", limit);

  const [context, before] = [await browser.newContext(), sent];
  const { page } = await load(context, "", "[data-figure=nodes]");
  await page.waitForFunction(() => navigator.serviceWorker.controller, null, { polling: 500 });
  await page.close();
  report("Sent on a first visit, with the offline copy", (sent - before) / 1e3, "KB");
  for (const [name, fragment, selector] of LINKS) {
    const { shown, page } = await load(context, fragment, selector);
    report(`Second visit, a link to ${name}`, shown, "ms", 500);
    await page.close();
  }
  server.close().closeAllConnections();
}
