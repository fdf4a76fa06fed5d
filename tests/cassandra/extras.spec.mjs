// Loads tables that have Zstd, indexes and views, compacts them, and measures every file.
// SEED=n draws other rows than those of the fixtures.
import { expect, test } from "../browser/planner.mjs";
import { compareExtras } from "./compare-extras.mjs";
import { EXTRAS, createAll, legacyName, viewName } from "./extras.mjs";
import { Node, uncompressedLength } from "./node.mjs";
import { extrasTable, jsonLines, recordFixture } from "./record.mjs";
import { KEYSPACE, rowsOf, statementFor } from "./rows.mjs";

/** These take about 10 KB in every SSTable, whatever its size, and the plan leaves them out. */
const OF_FIXED_SIZE = ["Statistics.db", "TOC.txt", "Digest.crc32"];
const total = (files) => files.reduce((sum, file) => sum + file.size, 0);

function measure(node, table) {
  const files = node.files("truth", table.name);
  const oneSstable = (files) => {
    expect(files.filter((file) => file.component === "Data.db"), `${table.name} is one SSTable`).toHaveLength(1);
    return total(files.filter((file) => !OF_FIXED_SIZE.includes(file.component)));
  };
  const followers = [
    ...table.legacy.map((_, number) => [legacyName(table, number), oneSstable(node.files("truth", table.name, legacyName(table, number)))]),
    ...table.views.map((_, number) => [viewName(table, number), oneSstable(node.files("truth", viewName(table, number)))]),
  ];
  oneSstable(files);
  return {
    uncompressed: uncompressedLength(files.find((file) => file.component === "CompressionInfo.db").path),
    data: files.find((file) => file.component === "Data.db").size,
    sai: total(files.filter((file) => file.component.startsWith("SAI+"))),
    followers: Object.fromEntries(followers),
  };
}

test("compressors, indexes and views agree with the files of a real node", async ({ planner }) => {
  const [after, seed] = [Math.floor(Date.now() / 1e3), Number(process.env.SEED ?? 0)];
  const runs = EXTRAS.map((table) => ({ table, rows: rowsOf(table, after, seed) }));
  // A flush would otherwise write LZ4, whatever the table's compressor.
  const node = await Node.start("nb", { flush_compression: "table" });
  try {
    await node.cqlsh(KEYSPACE + EXTRAS.map(createAll).join(""));
    const statements = ({ table, rows }) => rows.map((row) => [row.written, statementFor(table, row)]);
    // A vector index refuses more writes at once than the machine has cores.
    const hasVectors = ({ table }) => table.sai.includes("embedding");
    await node.write(runs.filter((run) => !hasVectors(run)).flatMap(statements));
    await node.write(runs.filter(hasVectors).flatMap(statements), 1);
    await node.nodetool("flush", "truth");
    await node.nodetool("compact", "truth");
    // An index is compacted only by name, and until then its times are stored at full length.
    await node.nodetool("compact", "truth", ...EXTRAS.flatMap((table) => table.legacy.map((_, number) => `${table.name}.${legacyName(table, number)}`)));
    for (const run of runs) run.real = { name: run.table.name, after, seed, rows: run.rows.length, ...measure(node, run.table) };
  } finally {
    await node.stop();
  }
  const results = [];
  for (const { table, rows, real } of runs) results.push(...(await compareExtras(planner, table, rows, real)));
  console.log(extrasTable(results));
  recordFixture("extras.json", jsonLines(runs.map(({ real }) => real)));
});
