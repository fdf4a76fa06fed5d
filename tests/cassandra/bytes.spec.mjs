// Loads each table, flushes and compacts it, and gives the page what the node's own cqlsh prints for it.
// SEED=n draws other rows than those of the fixtures.
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "../browser/planner.mjs";
import { errors, expectAgreement, predict } from "./compare.mjs";
import { Node, uncompressedLength } from "./node.mjs";
import { accuracyTable, jsonLines, recordFixture } from "./record.mjs";
import { KEYSPACE, createTable, rowsOf, statementFor } from "./rows.mjs";
import { RUNS } from "./tables.mjs";

const RUNNER_START_MILLISECONDS = 6_000;

function measure(node, name) {
  const files = node.files("truth", name);
  const only = (component) => {
    const found = files.filter((file) => file.component === component);
    expect(found, `${name} is one SSTable`).toHaveLength(1);
    return found[0];
  };
  const allFiles = files.reduce((sum, file) => sum + file.size, 0);
  return { uncompressed: uncompressedLength(only("CompressionInfo.db").path), data: only("Data.db").size, allFiles };
}

async function* paced(statements) {
  const start = Date.now() + RUNNER_START_MILLISECONDS - statements[0][0] / 1e3;
  for (const statement of statements) {
    const wait = start + statement[0] / 1e3 - Date.now();
    if (wait > 0) await setTimeout(wait);
    yield statement;
  }
}

/** The three ways out of cqlsh take turns. COPY TO and SELECT round floats, so tables with many take JSON. */
async function exported(node, table, turn) {
  const name = `truth.${table.name}`;
  const hasManyFloats = ["embeddings"].includes(table.name);
  if (hasManyFloats || turn % 3 === 0) return node.cqlsh(`PAGING OFF; SELECT JSON * FROM ${name};`);
  if (turn % 3 === 1) return node.cqlsh(`PAGING OFF; SELECT * FROM ${name};`);
  await node.cqlsh(`COPY ${name} TO '${node.folder}/copy.csv' WITH HEADER = ${turn % 2 === 0} AND NUMPROCESSES = 1;`);
  return readFileSync(`${node.folder}/copy.csv`, "utf8");
}

test("predictions agree with the files of a real node", async ({ planner }) => {
  const [after, seed] = [Math.floor(Date.now() / 1e3), Number(process.env.SEED ?? 0)];
  const results = [];
  for (const format of new Set(RUNS.map((run) => run.format))) {
    const runs = RUNS.filter((run) => run.format === format).map((run) => ({ ...run, rows: rowsOf(run.table, after, seed) }));
    const node = await Node.start(format);
    try {
      await node.cqlsh(KEYSPACE + runs.map(({ table }) => createTable(table)).join(""));
      const statements = ({ table, rows }) => rows.map((row) => [row.written, statementFor(table, row)]);
      const inRealTime = runs.filter(({ table }) => table.isPaced).flatMap(statements).sort(([left], [right]) => left - right);
      await node.write(runs.filter(({ table }) => !table.isPaced).flatMap(statements));
      if (inRealTime.length > 0) await node.write(paced(inRealTime));
      await node.nodetool("flush", "truth");
      await node.nodetool("compact", "truth");
      const schema = await node.cqlsh("DESCRIBE KEYSPACE truth;");
      const types = schema.match(/CREATE TYPE[^;]*;/g) ?? [];
      for (const [turn, run] of runs.entries()) {
        const { table, rows } = run;
        const cql = [...types, schema.match(new RegExp(`CREATE TABLE truth.${table.name} [^;]*;`))[0]].join("\n");
        const real = { name: table.name, format, after, seed, rows: rows.length, ...measure(node, table.name) };
        const found = errors(await predict(planner, run, rows, cql, await exported(node, table, turn + seed)), real);
        expectAgreement(table, found);
        results.push({ real, found });
      }
    } finally {
      await node.stop();
    }
  }
  console.log(accuracyTable(results));
  recordFixture("measured.json", jsonLines(results.map(({ real }) => real)));
});
