// The measurements of `make test-cassandra`, held against the wasm build with no Java. Compression has to be
// checked here: on 64-bit targets lz4_flex hashes differently from Cassandra's LZ4.
import { errors, expectAgreement, predict } from "../cassandra/compare.mjs";
import { compareExtras } from "../cassandra/compare-extras.mjs";
import { EXTRAS } from "../cassandra/extras.mjs";
import { createTable, rowsOf } from "../cassandra/rows.mjs";
import { TABLES } from "../cassandra/tables.mjs";
import { expect, fixture, test } from "./planner.mjs";

for (const real of fixture("measured.json")) {
  test(`${real.name} in ${real.format} agrees with a real node`, async ({ planner }) => {
    const table = TABLES.find(({ name }) => name === real.name);
    const rows = rowsOf(table, real.after, real.seed);
    expect(rows.length).toBe(real.rows);
    const sample = rows.map(({ values }) => JSON.stringify(values)).join("\n");
    expectAgreement(table, errors(await predict(planner, { table, format: real.format }, rows, createTable(table), sample), real));
  });
}

for (const real of fixture("extras.json")) {
  test(`${real.name}, with its indexes and views, agrees with a real node`, async ({ planner }) => {
    const table = EXTRAS.find(({ name }) => name === real.name);
    await compareExtras(planner, table, rowsOf(table, real.after, real.seed), real);
  });
}
