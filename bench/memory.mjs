// Memory after many edits: the JavaScript heap, the page's wasm memory, DOM nodes and listeners.
import { address, newPage, report } from "./harness.mjs";

const [WARM_UP, EDITS] = [1_000, 10_000];

export async function run() {
  for (const tab of ["overview", "cost"]) {
    const page = await newPage();
    await page.addInitScript(`{
      const instantiate = WebAssembly.instantiate;
      WebAssembly.instantiate = (...inputs) => instantiate(...inputs).then((made) => ((window.wasmMemory = made.exports.memory), made));
    }`);
    await page.goto(`${address}#tab=${tab}`);
    await page.waitForSelector("[data-live]");
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Performance.enable");
    const after = async (/** @type {number} */ edits) => {
      await page.evaluate(async (edits) => {
        const input = /** @type {HTMLInputElement} */ (document.querySelector("[name=row]"));
        for (let edit = 0; edit < edits; edit++) {
          input.value = String(100 + ((edit * 7919) % 4000));
          input.dispatchEvent(new Event("input", { bubbles: true }));
          await (edit % 5 ? Promise.resolve() : new Promise((resolve) => setTimeout(resolve)));
        }
      }, edits);
      await page.waitForTimeout(1_000);
      await devtools.send("HeapProfiler.collectGarbage");
      const { metrics } = await devtools.send("Performance.getMetrics");
      const wasm = Number(await page.evaluate("wasmMemory.buffer.byteLength"));
      return /** @type {Record<string, number>} */ ({ wasm, ...Object.fromEntries(metrics.map(({ name, value }) => [name, value])) });
    };
    const [early, late] = [await after(WARM_UP), await after(EDITS)];
    report(`10,000 edits on ${tab}: JavaScript heap grew by`, (late.JSHeapUsedSize - early.JSHeapUsedSize) / 1e3, "KB");
    report(`10,000 edits on ${tab}: wasm memory grew by`, (late.wasm - early.wasm) / 1e3, "KB");
    report(`10,000 edits on ${tab}: nodes and listeners grew by`, late.Nodes + late.JSEventListeners - early.Nodes - early.JSEventListeners, "");
    await page.close();
  }
}
