// Runs the Benchmark tab's script on a real node, and holds what it wrote against the plan. The page then reads each report.
import { execFile } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "../browser/planner.mjs";
import { Node, uncompressedLength } from "./node.mjs";
import { recordFixture } from "./record.mjs";

const ROWS = 5_000;
const AWKWARD = `rate=3k/s&row=250B&ttl=7d&compression=3x&reads=2k/s&deletes=5%25&table=select&t2.kind=lookup&t2.rate=1k/s&t2.row=2KB&t2.ttl=1d&t2.page=5&t2.reads=1k/s&t2.write=lwt&t2.table=Keyspace&title=${encodeURIComponent("`${x}` \"; DROP")}`;
const COSTS = { write: "rate=1k/s&row=100B&ttl=1d&kind=lookup", counter: "kind=state&holds=1M&rate=1k/s&write=counter", transaction: "rate=1k/s&row=100B&ttl=1d&kind=lookup&write=lwt", "read of 1 row": "kind=state&holds=1M&row=100B&reads=1k/s", "read of 500 rows": "kind=state&holds=1M&row=100B&reads=1k/s&page=500" };

let node, keyspace, script;
test.beforeAll(async () => (node = await Node.start()));
test.afterAll(() => node.stop());

const latte = (...words) => promisify(execFile)("latte", [...words, script, `127.0.0.1:${node.port}`, "-P", "rf=1", "-P", `rows=${ROWS}`], { cwd: node.folder, maxBuffer: 1e8 });
const run = (length) => latte("run", "--quiet", "--consistency", "ONE", "--concurrency", "16", "--warmup", "0", "--duration", length, "--output", "report.json");
const stats = async () => JSON.parse(await node.nodetool("tablestats", "-F", "json", keyspace))[keyspace].tables;

async function setUp(planner, link) {
  await planner.open(`${link}&tab=benchmark`);
  const commands = await planner.page.locator("[data-export=commands]").textContent();
  [[keyspace], [script]] = [commands.match(/ringsize_benchmark_\w+/), commands.match(/ringsize-\w+\.rn/)];
  writeFileSync(join(node.folder, script), await planner.download(() => planner.button("Save the script").click()));
  await latte("schema");
}

/** Every row that is on disk once, so that overwrites do not count. */
async function onDisk(table) {
  const [, rows] = (await node.cqlsh(`SELECT COUNT(*) FROM ${keyspace}.${table};`)).match(/^\s+(\d+)$/m);
  const files = node.files(keyspace, table);
  const sum = (component, size) => files.filter((file) => file.component === component).reduce((total, file) => total + size(file.path), 0);
  const stored = sum("Data.db", (path) => statSync(path).size);
  const raw = sum("CompressionInfo.db", uncompressedLength) || stored;
  return { row: raw / Number(rows), compression: raw / stored };
}

const bytes = (text) => parseFloat(text) * ({ K: 1e3, M: 1e6 }[text.match(/[KM](?=B)/)?.[0]] ?? 1);

test("every example's script writes what was planned @load", async ({ planner, page }) => {
  await planner.open();
  const presets = await planner.control("preset").locator("option").evaluateAll((all) => all.map((option) => option.value).filter(Boolean));
  const results = [];
  for (const [name, link] of [...presets.map((id) => [id, `preset=${id}`]), ["awkward", AWKWARD]]) {
    await setUp(planner, link);
    const { inputs } = JSON.parse(await planner.export("JSON"));
    const shares = await page.locator("#workload details tbody tr").evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
    const isRead = shares.some(([, kind]) => kind === "Queries");
    if (isRead) await latte("load", "--quiet", "--consistency", "ONE", "--concurrency", "16");
    const [before, cycles] = [await stats(), bytes(inputs.row ?? "1KB") > 1e4 ? 2_000 : 30_000];
    await run(String(cycles));
    const after = await stats();
    await node.nodetool("flush", keyspace);
    await node.nodetool("compact", keyspace);
    for (const table of Object.keys(after)) {
      const prefix = table.startsWith("t1_") ? "" : `${table.split("_")[0]}.`;
      const planned = { row: bytes(inputs[`${prefix}row`] ?? "1KB"), compression: parseFloat(inputs[`${prefix}compression`] ?? 1) };
      const own = shares.filter(([label]) => table.endsWith(`_${label.toLowerCase()}`));
      const share = own.filter(([, kind]) => kind !== "Queries").reduce((sum, [, , text]) => sum + parseFloat(text) / 100, 0);
      const [real, writes] = [await onDisk(table), (after[table].local_write_count - before[table].local_write_count) / cycles];
      results.push({ name, table, row: real.row / planned.row, compression: real.compression / planned.compression, writes, share });
      expect.soft(Math.abs(real.row / planned.row - 1), `${name} ${table}: row`).toBeLessThanOrEqual(0.1);
      expect.soft(Math.abs(real.compression / planned.compression - 1), `${name} ${table}: compression`).toBeLessThanOrEqual(0.2);
      expect.soft(Math.abs(writes - share), `${name} ${table}: writes`).toBeLessThanOrEqual(0.05 * share + 0.001);
    }
    const report = readFileSync(join(node.folder, "report.json"), "utf8");
    expect(JSON.parse(report).result.error_count, name).toBe(0);
    await planner.paste("benchmark", report);
    await expect(page.locator("[data-finding=short-run]")).toBeVisible();
    expect(await planner.value("measured-rate")).toBeGreaterThan(0);
  }
  console.table(results);
  recordFixture("benchmark/written.json", `${JSON.stringify(results, null, 1)}\n`);
});

test("what requests cost a node, beside a plain write @load", async ({ planner }) => {
  const ticks = () => readFileSync(`/proc/${node.server.pid}/stat`, "utf8").split(" ").slice(13, 15).reduce((sum, part) => sum + Number(part), 0);
  const microseconds = {};
  for (const [name, link] of Object.entries(COSTS)) {
    await setUp(planner, link);
    await latte("load", "--quiet", "--consistency", "ONE");
    await node.nodetool("flush", keyspace);
    // The first run has the JVM compile the path.
    await run("12s");
    const before = ticks();
    await run("8s");
    const report = JSON.parse(readFileSync(join(node.folder, "report.json"), "utf8"));
    microseconds[name] = Math.round(((ticks() - before) * 1e4) / report.result.request_count);
    if (name === "write") recordFixture("benchmark/latte.json", JSON.stringify(report));
  }
  console.table(microseconds);
  expect(microseconds.transaction).toBeGreaterThan(microseconds.write);
  recordFixture("benchmark/costs.json", `${JSON.stringify(microseconds)}\n`);
});
