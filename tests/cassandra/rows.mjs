// A table's CQL, its rows, the statements that write them, and what a user would say about them.
import { randomFrom } from "./values.mjs";

export const KEYSPACE = "CREATE KEYSPACE truth WITH replication = {'class': 'NetworkTopologyStrategy', 'replication_factor': 1} AND durable_writes = false;\n";

const allColumns = (table) => Object.entries({ ...table.key, ...table.order, ...table.statics, ...table.values });

export function createTable(table) {
  const types = new Set(allColumns(table).map(([, type]) => type.declares ?? ""));
  const columns = allColumns(table).map(([name, type]) => `${name} ${type.cql}${name in table.statics ? " STATIC" : ""}`);
  const key = [`(${Object.keys(table.key)})`, ...Object.keys(table.order)];
  const order = table.isDescending ? `CLUSTERING ORDER BY (${Object.keys(table.order)} DESC) AND ` : "";
  return `${[...types].join("")}CREATE TABLE truth.${table.name} (${columns.join(", ")}, PRIMARY KEY (${key}))
    WITH ${order}default_time_to_live = ${table.ttl} AND compression = {'class': '${table.compressor ?? "LZ4Compressor"}', ${table.level ? `'compression_level': ${table.level}, ` : ""}'chunk_length_in_kb': ${table.chunk}}
    AND compaction = {'class': 'TimeWindowCompactionStrategy', 'compaction_window_unit': 'MINUTES', 'compaction_window_size': ${table.window / 60}};\n`;
}

/** The rows of the first whole window after `after`, in seconds since 1970, in the order that they are written. */
export function rowsOf(table, after, seed = 0) {
  const random = randomFrom([...table.name].reduce((hash, letter) => Math.imul(hash, 31) + letter.charCodeAt(0), seed));
  const start = Math.ceil(after / table.window) * table.window * 1e6;
  const fill = (columns, row) => Object.fromEntries(Object.entries(columns).map(([name, type]) => [name, type.make(random, row)]));
  const rows = [];
  for (let partition = 0; partition < table.partitions; partition++) {
    const shared = fill({ ...table.key, ...table.statics }, { partition, start });
    const length = table.rows === 1 ? 1 : random.int(Math.ceil(table.rows / 2), Math.floor(table.rows * 1.5));
    for (let index = 0; index < length; index++) {
      const micros = start + Math.floor(((index + 0.95 * random.next()) / length) * (table.window - 1) * 1e6);
      const values = { ...shared, ...fill({ ...table.order, ...table.values }, { partition, start, index, micros }) };
      rows.push({ written: micros + random.int(500, 40_000), values });
    }
  }
  return rows.sort((left, right) => left.written - right.written);
}

const quoted = (value) => `'${JSON.stringify(value).replaceAll("'", "''")}'`;

export function statementFor(table, { written, values }) {
  if (table.statement === "insert") return `INSERT INTO truth.${table.name} JSON ${quoted(values)} DEFAULT UNSET USING TIMESTAMP ${written}`;
  const equals = (name) => `${name} = fromJson(${quoted(values[name])})`;
  const adds = (name) => `${name} = ${name} + ${table.statement === "count" ? values[name] : `{${values[name]}}`}`;
  const changes = Object.keys(table.values).map(table.statement === "update" ? equals : adds);
  const using = table.statement === "count" ? "" : `USING TIMESTAMP ${written}`;
  return `UPDATE truth.${table.name} ${using} SET ${changes.join(", ")} WHERE ${Object.keys({ ...table.key, ...table.order }).map(equals).join(" AND ")}`;
}

/** The link keys that give each column's means, and the size by the formula in Cassandra's modelling guide. */
export function describe(table, rows) {
  const notes = new Map();
  const note = (key, number) => {
    const [total, count] = notes.get(key) ?? [0, 0];
    notes.set(key, [total + number, count + 1]);
    return number;
  };
  let byTheGuide = 0;
  for (const [name, type] of allColumns(table)) {
    const isKey = name in table.key || name in table.order;
    const repeats = name in table.key || name in table.statics ? table.partitions / rows.length : 1;
    for (const { values } of rows) {
      const isSet = values[name] !== undefined;
      if (!isKey) note(`${name}.set`, isSet ? 100 : 0);
      if (isSet) byTheGuide += repeats * (type.weigh(values[name], name, note) + (isKey ? 0 : 8));
    }
  }
  const mean = ([key, [total, count]]) => `column.${key}=${(total / count).toFixed(2)}${key.endsWith(".set") ? "%25" : ""}`;
  const means = [...[...notes].map(mean), `partition_length=${(rows.length / table.partitions).toFixed(2)}`].join("&");
  return { means, byTheGuide: byTheGuide / rows.length };
}
