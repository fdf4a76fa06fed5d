// What each compaction strategy keeps on disk beyond the live rows. Files are a hundred times smaller than in
// production, so that a table passes through many levels in minutes. `make test-compaction` then holds the records
// against the model.
import { writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "@playwright/test";
import { Node } from "./node.mjs";
import { jsonLines } from "./record.mjs";

const UNIFIED = { class: "UnifiedCompactionStrategy", target_sstable_size: "10MiB", min_sstable_size: "1MiB" };
const STRATEGIES = {
  STCS: { class: "SizeTieredCompactionStrategy", min_sstable_size: 50_000 },
  "UCS T4": { ...UNIFIED, scaling_parameters: "T4" },
  "UCS L10": { ...UNIFIED, scaling_parameters: "L10" },
  LCS: { class: "LeveledCompactionStrategy", sstable_size_in_mb: 1 },
};

let node;
let churn;
test.beforeEach(async () => {
  node = await Node.start("nb", { compaction_throughput: "0MiB/s" });
  await node.cqlsh("CREATE KEYSPACE churn WITH replication = {'class': 'NetworkTopologyStrategy', 'replication_factor': 1} AND durable_writes = false;");
  churn = node.churn();
});
test.afterEach(async () => {
  await churn.stop();
  await node.stop();
});

function createTable(name, compaction, properties = "") {
  const options = Object.entries(compaction).map(([option, value]) => `'${option}': '${value}'`);
  return `CREATE TABLE churn.${name} (id int PRIMARY KEY, body blob) WITH compaction = {${options.join(", ")}}${properties};`;
}

const run = (first, length) => Array.from({ length }, (_, index) => first + index);
const rounded = (number) => Math.round(number * 100) / 100;

// The second size of each strategy is unlucky: the live rows only just fill a level.
const OVERWRITTEN = [
  ["STCS", 100_000, 8], ["STCS", 125_000, 14],
  ["UCS T4", 100_000, 8], ["UCS T4", 106_000, 12],
  ["UCS L10", 100_000, 4], ["UCS L10", 50_000, 8],
  ["LCS", 40_000, 4], ["LCS", 55_000, 10],
];
const [ROW_BYTES, ROWS_A_FLUSH] = [2_000, 500];

test("overwritten rows @compaction", async () => {
  let seed = 1;
  const random = (below) => (seed = (seed * 48_271) % 2_147_483_647) % below;
  const records = [];
  for (const [index, [strategy, rows, passes]] of OVERWRITTEN.entries()) {
    const table = `overwritten${index}`;
    await node.cqlsh(createTable(table, STRATEGIES[strategy]));
    const sizes = [];
    for (let written = 0; written < rows * (1 + passes); written += ROWS_A_FLUSH) {
      const keys = run(written, ROWS_A_FLUSH).map((key) => (key < rows ? key : random(rows)));
      await churn.write(table, ROW_BYTES, keys);
      sizes.push(...(await churn.sizes([table])));
    }
    const [live, ...overwritten] = sizes.slice(rows / ROWS_A_FLUSH - 1);
    const mean = overwritten.reduce((sum, size) => sum + size) / overwritten.length;
    records.push({ strategy, rows, live, passes, mean: rounded(mean / live), most: rounded(Math.max(...overwritten) / live) });
    console.log(records.at(-1));
    expect(live).toBeGreaterThan(rows * ROW_BYTES);
    await node.cqlsh(`DROP TABLE churn.${table};`);
  }
  writeFileSync("tests/fixtures/overwrites.json", jsonLines(records));
});

// With a flush a second, tiers end at 16 and 64 seconds of data, and levels at 10. Lives just past those are unlucky.
const LIVES = { STCS: [18, 40, 66], "UCS T4": [18, 40, 66], "UCS L10": [12, 40], LCS: [15, 40] };
const [GRACE, SECONDS, ROWS_A_SECOND] = [4, 480, 25];

test("expired rows @compaction", async () => {
  const tables = Object.entries(LIVES).flatMap(([strategy, lives]) => {
    // STCS and LCS look at a file by itself only once it is a day old. One second stands for that where rows live
    // for weeks, and the real day for where they live for hours. UCS has a check of its own, every ten minutes.
    const waits = strategy.startsWith("UCS") ? [1] : [1, 86_400];
    return lives.flatMap((life) => waits.map((wait) => ({ strategy, life, wait, sizes: [] })));
  });
  const names = tables.map((_, index) => `expiring${index}`);
  const definitions = tables.map(({ strategy, life, wait }, index) => {
    const option = strategy.startsWith("UCS") ? "expired_sstable_check_frequency_seconds" : "tombstone_compaction_interval";
    return createTable(names[index], { ...STRATEGIES[strategy], [option]: wait }, ` AND default_time_to_live = ${life - GRACE} AND gc_grace_seconds = ${GRACE}`);
  });
  await node.cqlsh(definitions.join("\n"));
  // The first writes are slow, while Java compiles them.
  await node.cqlsh(createTable("warm_up", STRATEGIES.STCS));
  for (let flush = 0; flush < 200; flush++) await churn.write("warm_up", ROW_BYTES, run(0, ROWS_A_FLUSH));

  const start = Date.now();
  for (let second = 0; second < SECONDS; second++) {
    await setTimeout(start + second * 1e3 - Date.now());
    for (const [index, { strategy }] of tables.entries()) {
      await churn.write(names[index], strategy === "STCS" ? 10_000 : 40_000, run(second * ROWS_A_SECOND, ROWS_A_SECOND));
    }
    (await churn.sizes(names)).forEach((size, index) => tables[index].sizes.push(size));
    expect(Date.now() - start - second * 1e3, "the node keeps up").toBeLessThan(6_000);
  }
  // The first flush is one second of data.
  const records = tables.map(({ sizes, ...table }) => ({ ...table, most: rounded(Math.max(...sizes) / sizes[0]) }));
  console.log(records);
  writeFileSync("tests/fixtures/expiry.json", jsonLines(records));
});
