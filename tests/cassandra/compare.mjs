// Asks the page what a table takes, and holds that against what a real node wrote.
import { expect } from "../browser/planner.mjs";
import { describe } from "./rows.mjs";

export async function predict(planner, { table, format }, rows, cql, sample) {
  const { means, byTheGuide } = describe(table, rows);
  const statement = table.statement === "count" ? "update" : table.statement;
  // One node is one replica, which matters to counters.
  await planner.open(`preset=inbox&tab=schema&rf=1&dcs=1&ttl=${table.ttl}&format=${format}&statement=${statement}&${means}`);
  await planner.paste("cql", cql);
  const fromMeans = await planner.value("row-bytes");
  await planner.paste("sample", sample);
  const compression = await planner.value("compression");
  await expect(planner.page.locator(".panel .problem")).toHaveCount(0);
  const row = await planner.value("row-bytes");
  return { row, fromMeans, byTheGuide, compression, onDisk: row / compression + (await planner.value("index-bytes")) };
}

/** Each prediction's relative error. */
export function errors(predicted, real) {
  const row = real.uncompressed / real.rows;
  return {
    row: predicted.row / row - 1,
    fromMeans: predicted.fromMeans / row - 1,
    byTheGuide: predicted.byTheGuide / row - 1,
    compression: predicted.compression / (real.uncompressed / real.data) - 1,
    onDisk: predicted.onDisk / (real.allFiles / real.rows) - 1,
  };
}

export function expectAgreement(table, found) {
  const limits = { row: 0.005, fromMeans: 0.02, compression: table.timeless ? 0.1 : 0.03, onDisk: 0.05 };
  for (const [what, limit] of Object.entries(limits)) expect.soft(Math.abs(found[what]), `${table.name}: ${what}`).toBeLessThanOrEqual(limit);
}
