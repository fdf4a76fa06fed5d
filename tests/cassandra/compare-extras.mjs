// Asks the page what a table's compressor, indexes and views come to, and holds that against a real node's files.
import { expect } from "../browser/planner.mjs";
import { createAll } from "./extras.mjs";

/** For each thing that was measured: the node's figure, and the page's relative error. */
export async function compareExtras(planner, table, rows, real) {
  await planner.open(`preset=inbox&tab=schema&rf=1&dcs=1&ttl=${table.ttl || "forever"}&statement=${table.statement}`);
  await planner.paste("cql", createAll(table));
  await planner.value("row-bytes");
  await planner.paste("sample", rows.map(({ values }) => JSON.stringify(values)).join("\n"));
  const wanted = [
    [table.compressor?.replace("Compressor", "") ?? "LZ4", "compression", real.uncompressed / real.data, table.timeless ? 0.1 : 0.05],
    ...(table.sai.length > 0 ? [[`SAI on ${table.sai.join(", ")}`, "sai-bytes", real.sai / real.rows, 0.2]] : []),
    ...Object.entries(real.followers).map(([name, bytes]) => [name.replace(`${table.name}_`, ""), `bytes-of-${name}`, bytes / real.rows, 0.05]),
  ];
  const results = [];
  for (const [what, figure, measured, limit] of wanted) {
    const error = (await planner.value(figure)) / measured - 1;
    expect.soft(Math.abs(error), `${table.name}: ${what}`).toBeLessThanOrEqual(limit);
    results.push({ table: table.name, what, measured, error });
  }
  await expect(planner.page.locator("[data-problem]")).toHaveCount(0);
  return results;
}
