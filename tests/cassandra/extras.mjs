// The measured tables again, under other compressors, and with indexes and views.
import { createTable } from "./rows.mjs";
import { TABLES } from "./tables.mjs";

const variant = (name, suffix, changes) => ({ ...TABLES.find((table) => table.name === name), name: `${name}_${suffix}`, sai: [], legacy: [], views: [], ...changes });
const zstd = (name, changes) => variant(name, "zstd", { compressor: "ZstdCompressor", ...changes });
/** A view by these columns, which the table's own key then follows. */
const by = (columns, select = "*") => ({ columns, select });

export const EXTRAS = [
  zstd("narrow_metrics", { sai: ["value"] }),
  zstd("inbox", { sai: ["kind", "actor"], legacy: ["is_read"] }),
  zstd("chat", { sai: ["author"], views: [by(["author"])] }),
  zstd("cars", { sai: ["speed", "gear", "rpm"] }),
  zstd("logs", { sai: ["level", "client"] }),
  zstd("json_events", { level: 9 }),
  zstd("spans", { sai: ["keys(tags)", "micros"], legacy: ["operation"] }),
  zstd("lookup", { sai: ["user_id"], views: [by(["user_id"])] }),
  zstd("sessions", { sai: ["created", "agent"], legacy: ["ip"] }),
  zstd("no_ttl", { sai: ["amount", "balance"], views: [by(["memo"], "amount")] }),
  zstd("tagged", { sai: ["values(tags)", "entries(scores)"], legacy: ["title"] }),
  zstd("embeddings", { sai: ["embedding"] }),
  zstd("orders"),
  zstd("ranked", { sai: ["player"], legacy: ["points"] }),
  variant("tagged", "snappy", { compressor: "SnappyCompressor", legacy: ["values(tags)", "values(scores)"] }),
  variant("with_statics", "deflate", { compressor: "DeflateCompressor", legacy: ["by_whom"] }),
  variant("pairs", "lz4", { sai: ["state"], views: [by(["state"]), by(["at"])] }),
  variant("updated", "lz4", { sai: ["a", "b"], legacy: ["c"] }),
];

export const legacyName = (table, number) => `${table.name}_index${number}`;
export const viewName = (table, number) => `${table.name}_view${number}`;

/** The table with its indexes and views. */
export function createAll(table) {
  const on = `ON truth.${table.name}`;
  const view = ({ columns, select }, number) => {
    const key = [...new Set([...columns, ...Object.keys(table.key), ...Object.keys(table.order)])];
    return `CREATE MATERIALIZED VIEW truth.${viewName(table, number)} AS SELECT ${select === "*" ? select : [select, ...key]} FROM truth.${table.name}
      WHERE ${key.map((column) => `${column} IS NOT NULL`).join(" AND ")} PRIMARY KEY (${key});\n`;
  };
  return [
    createTable(table),
    ...table.sai.map((target, number) => `CREATE INDEX ${table.name}_sai${number} ${on} (${target}) USING 'sai';\n`),
    ...table.legacy.map((target, number) => `CREATE INDEX ${legacyName(table, number)} ${on} (${target});\n`),
    ...table.views.map(view),
  ].join("");
}
