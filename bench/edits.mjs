// The main thread's time for one edit: script, style, layout and paint.
import { setTimeout } from "node:timers/promises";
import { newPage, open, quantile, report } from "./harness.mjs";

const EDITS = 80;
const WARM_UP = 20;

/**
 * A link to the inbox example with more tables of all three kinds, no two alike.
 * @param {number} count
 */
function tables(count) {
  const kinds = ["kind=series&ttl=30d&hot=2/s", "kind=lookup&ttl=90d", "kind=state&holds=40GB"];
  const settings = (/** @type {number} */ number) => `${kinds[number % 3]}&rate=${17 * number}/s&row=${90 + number}B&reads=${5 * number}/s`;
  const others = Array.from({ length: count - 1 }, (_, index) => settings(index + 2).replace(/(^|&)/g, `&t${index + 2}.`));
  return `preset=inbox${others.join("")}`;
}

/** @type {[string, string, string][]} A name, a link, and the field that is typed in. */
const CASES = [
  ["Overview", "preset=inbox", "row"],
  ["Overview, many findings", "rate=2M/s&row=9KB&ttl=11y&hot=30%&typical=1/day&rf=2&growth=40%&window=1h", "rate"],
  ["Overview, 5 tables", "preset=messaging", "row"],
  ["Overview, 50 tables", tables(50), "row"],
  ["Overview, 50 tables, the cluster's disk", tables(50), "disk"],
  ["Overview, 200 tables", tables(200), "row"],
  ["Working", "preset=chat&tab=working", "row"],
  ["Schema", "tab=schema&cql=CREATE TABLE t (k uuid, at timestamp, body text, tags map<text, int>, PRIMARY KEY (k, at))", "rate"],
  ["Schema, 30 pasted tables", `${tables(30)}&tab=schema${Array.from({ length: 30 }, (_, index) => `&t${index + 1}.cql=CREATE TABLE t${index} (k uuid, at timestamp, a text, b blob, PRIMARY KEY (k, at))`).join("")}`, "rate"],
  ["Failure", "preset=inbox&tab=failure&down=1.1", "row"],
  ["Cost", "preset=cars&tab=cost", "row"],
  ["Range", "preset=inbox&rate=10k to 30k/s&tab=range", "row"],
  ["Benchmark", "preset=messaging&tab=benchmark", "row"],
  ["Say it", "preset=chat&tab=aloud", "row"],
  ["Running cluster", "view=cluster&cluster_nodes=12&cluster_disk=2TB&cluster_load=1TB&cluster_growth=9GB&cluster_ttl=1y", "cluster_nodes"],
];

/**
 * Edits come about 60 ms apart, as from a held key, and the worker's answer to each is counted too.
 * @param {import("./harness.mjs").Page} page
 * @param {string} field
 * @returns {Promise<number[]>} Milliseconds of the thread's CPU time.
 */
async function timeEdits(page, field) {
  await page.locator(`[name="${field}"]`).focus();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    const seconds = Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
    return 1e3 * (seconds.TaskDuration - seconds.DevToolsCommandDuration);
  };
  const times = [];
  for (let edit = 0; edit < WARM_UP + EDITS; edit++) {
    const before = await busy();
    // The timer takes the edit out of the DevTools command, whose own time is subtracted.
    const expression = `setTimeout(() => {
      document.activeElement.value = ${100 + ((edit * 7919) % 4000)};
      document.activeElement.dispatchEvent(new Event("input", { bubbles: true }));
    })`;
    await devtools.send("Runtime.evaluate", { expression });
    await setTimeout(55);
    times.push((await busy()) - before);
  }
  return times.slice(WARM_UP);
}

export async function run() {
  const bare = await newPage();
  await bare.setContent('<input name="bare">');
  report("Edit, a page with one bare input: median", quantile(await timeEdits(bare, "bare"), 0.5), "ms");
  await bare.close();
  for (const [name, fragment, field] of CASES) {
    const page = await open(fragment);
    const times = await timeEdits(page, field);
    report(`Edit, ${name}: median`, quantile(times, 0.5), "ms", name.startsWith("Overview") ? 6 : 8);
    report(`Edit, ${name}: 95th percentile`, quantile(times, 0.95), "ms", 16);
    await page.close();
  }
}
