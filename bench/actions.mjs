// From a click or an edit to its result, with the worker already loaded.
import { open, quantile, report } from "./harness.mjs";

const RUNS = 9;
const WIDE = "rate=10k to 90k/s&peak=2 to 4x&row=200 to 900B&ttl=30 to 400d&hot=1 to 50/s&typical=1 to 9/day&compression=1 to 3x&growth=0 to 40%25&reads=5k to 50k&t2.kind=lookup&t2.rate=10k to 90k/s&t2.row=100B&t2.ttl=30d&dcs=3&other_rf=2";

/**
 * Times from `act`, which runs in the page, until the text of `selector` is new.
 * @param {import("./harness.mjs").Page} page
 * @param {string} act
 * @param {string} selector
 * @returns {Promise<[number, number]>} That time, and the longest that the main thread was held.
 */
function time(page, act, selector) {
  return page.evaluate(`(async () => {
    const text = () => document.querySelector(${JSON.stringify(selector)})?.textContent;
    const [before, start] = [text(), performance.now()];
    let [last, blocked] = [start, 0];
    ${act};
    do {
      await new Promise((resolve) => setTimeout(resolve));
      [blocked, last] = [Math.max(blocked, performance.now() - last), performance.now()];
    } while ((text() === before || !text() || document.querySelector(".loading")) && last - start < 20000);
    return [last - start, blocked];
  })()`);
}

/** @type {(label: string) => string} */
const click = (label) => `[...document.querySelectorAll("button")].find((button) => button.textContent === ${JSON.stringify(label)}).click()`;

const TEN_TABLES = `rate=10k to 30k/s&row=400B&ttl=90d${Array.from({ length: 9 }, (_, index) => `&kind=${["series", "lookup", "state"][index % 3]}&rate=${index + 1}k to 20k/s&row=100 to 900B&ttl=30d&holds=5M&reads=1k/s`.replaceAll("&", `&t${index + 2}.`)).join("")}`;

/** @type {[string, string, number][]} A name, a link, and the limit for its samples in milliseconds. */
const RANGED = [["one range", "preset=inbox&rate=10k to 30k/s", 100], ["ten ranges, reads and two tables", WIDE, 100], ["ten tables with ranges", TEN_TABLES, 400]];

async function ranges() {
  for (const [name, fragment, limit] of RANGED) {
    const page = await open(`${fragment}&tab=range`);
    /** @type {number[][]} */
    const runs = [];
    for (let run = 0; run < RUNS; run++) {
      const edit = `{ const rate = document.querySelector("[name=rate]"); rate.value = "10k to ${31 + 3 * run}k/s"; rate.dispatchEvent(new Event("input", { bubbles: true })) }`;
      runs.push([...(await time(page, edit, "#spread")), (await time(page, "", "#resilience"))[0]]);
    }
    const median = (/** @type {number} */ column) => quantile(runs.map((run) => run[column]), 0.5);
    report(`Range, ${name}: 10,000 samples`, median(0), "ms", limit);
    report(`Range, ${name}: every shape`, median(2), "ms", 4 * limit);
    report(`Range, ${name}: typing blocked`, median(1), "ms", 50);
    await page.close();
  }
}

async function places() {
  const page = await open("preset=cars&tab=cost&cluster_nodes=12&cluster_disk=2TB&cluster_load=1TB&cluster_growth=9GB&cluster_ttl=1y");
  for (const label of ["Overview", "Working", "Schema", "Failure", "Cost", "Range", "Benchmark", "Say it", "Running cluster", "Practice", "Help", "Plan"]) {
    report(`Opening ${label}`, (await time(page, click(label), ".panel"))[0], "ms");
  }
  await time(page, click("Overview"), ".panel");
  for (const label of ["Design note (Markdown)", "Schedule (CSV)", "CQL", "JSON", "Save image"]) {
    const start = performance.now();
    await Promise.all([page.waitForEvent("download"), page.evaluate(click(label))]);
    report(`Export: ${label}`, performance.now() - start, "ms");
  }
  await page.close();
}

export async function run() {
  await ranges();
  await places();
}
