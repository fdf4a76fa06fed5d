// The main thread's time for one edit: script, style, layout and paint, until the page is at rest again.
import { open, quantile, report } from "./harness.mjs";

const EDITS = 80;
const WARM_UP = 10;
const REST_MILLISECONDS = 60;

/** @type {[string, string, string][]} A name, a link, and the field that is typed in. */
const CASES = [
  ["Overview", "preset=inbox", "row"],
  ["Overview, many findings", "rate=2M/s&row=9KB&ttl=11y&hot=30%&typical=1/day&rf=2&growth=40%&window=1h", "row"],
  ["Working", "preset=chat&tab=working", "row"],
  ["Schema", "preset=feed&tab=schema", "row"],
];

export async function run() {
  for (const [name, fragment, field] of CASES) {
    const page = await open(fragment);
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
    const busy = async () => {
      const { metrics } = await devtools.send("Performance.getMetrics");
      return 1e3 * (metrics.find((metric) => metric.name === "TaskDuration")?.value ?? NaN);
    };
    const times = [];
    for (let edit = 0; edit < WARM_UP + EDITS; edit++) {
      await page.locator(`[name="${field}"]`).selectText();
      await page.waitForTimeout(20);
      const before = await busy();
      await page.keyboard.insertText(String(100 + ((edit * 7919) % 4000)));
      await page.waitForTimeout(REST_MILLISECONDS);
      times.push((await busy()) - before);
    }
    report(`Edit, ${name}: median`, quantile(times.slice(WARM_UP), 0.5), "ms", 6);
    report(`Edit, ${name}: 95th percentile`, quantile(times.slice(WARM_UP), 0.95), "ms", 16);
    await page.close();
  }
}
