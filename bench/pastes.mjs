// From a paste or a drop to its figure on screen, and the longest that the main thread was held meanwhile.
import { readFileSync } from "node:fs";
import { open, report } from "./harness.mjs";

/**
 * @param {import("./harness.mjs").Page} page
 * @param {{ name: string, text: string, figure: string, isDropped?: boolean }} paste
 * @returns {Promise<{ took: number, blocked: number }>}
 */
function timePaste(page, paste) {
  return page.evaluate(async ({ name, text, figure, isDropped }) => {
    const data = new DataTransfer();
    if (isDropped) data.items.add(new File([text], "dropped"));
    else data.setData("text/plain", text);
    const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
    const pause = () => new Promise((resolve) => setTimeout(resolve));
    const box = /** @type {HTMLElement} */ (document.querySelector(`[name=${name}]`));
    box.focus();
    await new Promise((resolve) => setTimeout(resolve, 300));
    const start = performance.now();
    let [last, blocked] = [start, 0];
    box.dispatchEvent(isDropped ? new DragEvent("drop", options) : new ClipboardEvent("paste", options));
    do {
      await pause();
      [blocked, last] = [Math.max(blocked, performance.now() - last), performance.now()];
      if (last - start > 60_000) throw new Error(`no ${figure}`);
    } while (!document.querySelector(`[data-figure=${figure}]`));
    return { took: last - start, blocked };
  }, paste);
}

/**
 * @param {number} bytes
 * @param {(index: number) => string} piece
 * @returns {string}
 */
function repeated(bytes, piece) {
  const pieces = [];
  for (let length = 0; length < bytes; length += pieces[pieces.length - 1].length) pieces.push(piece(pieces.length));
  return pieces.join("");
}

/** @type {(index: number) => number} */
const scatter = (index) => Math.imul(index + 1, 2654435761) >>> 8;
/** @type {(index: number) => string} */
const moment = (index) => new Date(1.8e12 + index * 211).toISOString();
/** @type {(index: number) => string} */
const table = (index) => `CREATE TABLE app.table_${index} (id uuid, day date, at timestamp, body text, tags map<text, frozen<list<int>>>,
  PRIMARY KEY ((id, day), at)) WITH CLUSTERING ORDER BY (at DESC) AND caching = {'keys': 'ALL', 'rows_per_partition': 'NONE'}
  AND comment = 'number ${index}' AND gc_grace_seconds = 864000 AND speculative_retry = '99p';\n`;

/** @type {(index: number) => string} Series, state and lookups, of 3 to 22 columns, some with an index. */
const mixedTable = (index) => {
  const types = ["text", "int", "timestamp", "set<text>", "double", "blob", "map<text, bigint>"];
  const columns = Array.from({ length: 1 + (scatter(index) % 20) }, (_, column) => `c${column} ${types[(index + column) % types.length]}`);
  const key = ["id, at", "id", "(id, at)"][index % 3];
  const indexed = index % 5 === 0 ? `CREATE INDEX ON app.t${index} (c0) ${index % 2 ? "USING 'sai'" : ""};\n` : "";
  return `CREATE TABLE app.t${index} (id uuid, at timestamp, ${columns}, PRIMARY KEY (${key})) WITH default_time_to_live = ${86_400 * (index % 4)};\n${indexed}`;
};

/**
 * Presses "Plan these tables" unless that has been done, and waits for an element.
 * @param {import("./harness.mjs").Page} page
 * @param {string} selector
 * @returns {Promise<number>}
 */
function timePlanning(page, selector) {
  return page.evaluate(async (selector) => {
    const pause = () => new Promise((resolve) => setTimeout(resolve));
    while (document.querySelector(".awaiting:disabled")) await pause();
    const start = performance.now();
    if (!document.querySelector(".tables")) /** @type {HTMLElement} */ (document.querySelector("#whole-schema .primary")).click();
    while (!document.querySelector(selector)) await pause();
    return performance.now() - start;
  }, selector);
}

/** @type {[string, string, (index: number) => string][]} A name, the columns after the key, and a row. */
const SAMPLES = [
  ["narrow CSV", "v double", (row) => `${row % 500},${moment(row)},${scatter(row) / 1e3}\n`],
  ["JSON with collections", "tags set<text>, xs list<int>", (row) => `{"k": ${row % 500}, "at": "${moment(row)}", "tags": ["a${row % 9}", "b"], "xs": [${scatter(row)}, 1, 2]}\n`],
  ["quoted text", "v text", (row) => `${row},${moment(row)},"${`{\\"n\\": ${scatter(row)}, \\"s\\": \\"ok\\"} `.repeat(12)}"\n`],
];

/** @type {(index: number) => string} */
const stats = (index) => `\t\tTable: table_${index}\n\t\tSSTable count: ${index % 40}\n\t\tSpace used (live): ${scatter(index)}\n\t\tSSTable Compression Ratio: 0.4${index}\n${
  "\t\tBloom filter off heap memory used: 1234\n\t\tAverage live cells per slice (last five minutes): NaN\n".repeat(17)}\t\tCompacted partition maximum bytes: 2346799\n\n`;
/** @type {(index: number) => string} */
const node = (index) => `UN  10.0.${index >> 8}.${index % 256}  ${900 + (index % 97)}.5 GiB  16  0.3%  ${String(index).padStart(8, "0")}-0000-4000-8000-000000000000  rack${index % 3}\n`;

/** @type {(seconds: number) => string} A real report, with its log repeated to that length. */
const latteReport = (seconds) => {
  const report = JSON.parse(readFileSync("tests/fixtures/benchmark/latte.json", "utf8"));
  const log = Array.from({ length: seconds }, (_, index) => ({ ...report.result.log[index % 7], time_s: index }));
  return JSON.stringify({ ...report, result: { ...report.result, elapsed_time_s: seconds, log } });
};

export async function run() {
  for (const seconds of [180, 3_600]) {
    const [page, text] = [await open("tab=benchmark"), latteReport(seconds)];
    const { took, blocked } = await timePaste(page, { name: "benchmark", text, figure: "measured-rate", isDropped: true });
    report(`A latte report of ${(text.length / 1e6).toFixed(0)} MB: read`, took, "ms");
    report(`A latte report of ${(text.length / 1e6).toFixed(0)} MB: typing blocked`, blocked, "ms", 50);
    await page.close();
  }
  for (const tables of [200, 2_000, 20_000]) {
    const page = await open("view=cluster");
    const lines = (/** @type {number} */ length, /** @type {typeof node} */ line) => Array.from({ length }, (_, index) => line(index)).join("");
    const text = `Datacenter: one\n${lines(tables / 2, node)}Keyspace : app\n${lines(tables, stats)}`;
    const { took, blocked } = await timePaste(page, { name: "nodetool", text, figure: "live-bytes" });
    report(`nodetool, ${tables} tables and ${tables / 2} nodes: read`, took, "ms", tables === 2_000 ? 200 : undefined);
    report(`nodetool, ${tables} tables and ${tables / 2} nodes: typing blocked`, blocked, "ms", 50);
    await page.close();
  }
  for (const megabytes of [0.1, 1, 9]) {
    const page = await open("tab=schema");
    const { took, blocked } = await timePaste(page, { name: "cql", text: repeated(megabytes * 1e6, table), figure: "columns" });
    report(`Schema of ${megabytes} MB: read`, took, "ms", megabytes === 1 ? 100 : undefined);
    report(`Schema of ${megabytes} MB: typing blocked`, blocked, "ms", 50);
    await page.close();
  }
  for (const tables of [10, 100]) {
    const page = await open("tab=schema");
    await timePaste(page, { name: "cql", text: Array.from({ length: tables }, (_, index) => mixedTable(index)).join(""), figure: "columns", isDropped: true });
    report(`Schema of ${tables} tables: from the click to the plan`, await timePlanning(page, ".tables"), "ms", 300);
    report(`Schema of ${tables} tables: and then to its grid`, await timePlanning(page, "#grid"), "ms");
    await page.close();
  }
  for (const [index, [name, columns, row]] of SAMPLES.entries()) {
    for (const megabytes of [1, 10]) {
      const page = await open(`tab=schema&cql=${encodeURIComponent(`CREATE TABLE t (k int, at timestamp, ${columns}, PRIMARY KEY (k, at))`)}`);
      const isDropped = index % 2 === 1;
      const { took, blocked } = await timePaste(page, { name: "sample", text: repeated(megabytes * 1e6, row), figure: "compression", isDropped });
      const what = `Sample of ${megabytes} MB, ${name}, ${isDropped ? "dropped" : "pasted"}`;
      report(`${what}: measured`, took, "ms", 1_000);
      report(`${what}: typing blocked`, blocked, "ms", 50);
      await page.close();
    }
  }
}
