// Seeded random tables, each valid on Cassandra 5, with names that invite a wrong guess.
import { randomFrom } from "./values.mjs";

const KEY_NAMES = ["candidate_id", "day", "bucket", "partition", "shard", "slot", "year", "month", "update_id", "holiday", '"Order"', "at", "seq", "event_date"];
const KEY_TYPES = ["uuid", "timestamp", "int", "date", "text", "timeuuid", "bigint", "blob", "varchar", "frozen<list<int>>"];
const SIMPLE_TYPES = ["text", "int", "double", "varchar", "timestamp", "decimal", "inet", "boolean"];
const OTHER_TYPES = ["set<text>", "map<text, frozen<list<int>>>", "frozen<place>", "place", "tuple<int, text>", "vector<float, 3>", "duration"];
const COMPACTIONS = [
  "{'class': 'LeveledCompactionStrategy', 'sstable_size_in_mb': 100}",
  "{'class': 'SizeTieredCompactionStrategy', 'min_threshold': 6, 'tombstone_threshold': '0.1'}",
  "{'class': 'TimeWindowCompactionStrategy'}",
  "{'class': 'TimeWindowCompactionStrategy', 'compaction_window_unit': 'HOURS', 'compaction_window_size': '4', 'unchecked_tombstone_compaction': true}",
  "{'class': 'UnifiedCompactionStrategy', 'scaling_parameters': 'T8, L4'}",
];

/** The statements for a table called `name`, with no keyspace. */
export function randomTable(name, seed) {
  const random = randomFrom(seed);
  const any = (choices) => choices[random.int(0, choices.length - 1)];
  const sometimes = (share, text) => (random.next() < share ? [text] : []);
  const names = [...new Set(Array.from({ length: random.int(1, 5) }, () => any(KEY_NAMES)))];
  const partitionKey = names.slice(0, random.int(1, Math.max(1, names.length - 1)));
  const clustering = names.slice(partitionKey.length);
  const values = [
    `indexed ${any(SIMPLE_TYPES)}`,
    `secret text ${any(["", "MASKED WITH DEFAULT", "MASKED WITH mask_replace('a, b)')", "MASKED WITH system.mask_outer(1, null)"])}`,
    `extra ${any(OTHER_TYPES)}`,
  ];
  const hasAView = random.next() < 0.25;
  const statics = clustering.length > 0 && !hasAView ? sometimes(0.3, "shared int STATIC") : [];
  const options = [
    ...(clustering.length > 0 ? sometimes(0.6, `CLUSTERING ORDER BY (${clustering.map((column) => `${column} ${any(["ASC", "DESC"])}`)})`) : []),
    ...sometimes(0.6, `compaction = ${any(COMPACTIONS)}`),
    ...sometimes(0.5, `default_time_to_live = ${random.int(1, 90) * 86_400}`),
    ...sometimes(0.3, `gc_grace_seconds = ${random.int(1, 99) * 3_600}`),
    ...sometimes(0.3, `compression = ${any(["{'enabled': false}", "{'class': 'ZstdCompressor', 'compression_level': 7}", "{'class': 'LZ4Compressor', 'chunk_length_in_kb': 4}"])}`),
    ...sometimes(0.3, "cdc = true"),
    ...sometimes(0.3, "comment = $$it's -- here; 100%$$"),
    ...sometimes(0.3, "caching = {'keys': 'NONE', 'rows_per_partition': 5}"),
    ...sometimes(0.3, "speculative_retry = 'MIN(99p,50ms)'"),
    ...sometimes(0.3, "bloom_filter_fp_chance = 0.5"),
  ];
  const columns = [...values, ...names.map((column) => `${column} ${any(KEY_TYPES)}`), ...statics];
  const viewKey = ["indexed", ...names];
  return [
    "CREATE TYPE IF NOT EXISTS place (city text, zip int);",
    `CREATE TABLE ${name} (${columns.join(", ")}, PRIMARY KEY (${[`(${partitionKey})`, ...clustering]}))${options.length > 0 ? " WITH " : ""}${options.join(" AND ")};`,
    ...sometimes(0.5, `CREATE INDEX ${any(["", `${name}_named`])} ON ${name} (indexed) ${any(["", "USING 'sai'"])};`),
    ...(hasAView ? [`CREATE MATERIALIZED VIEW ${name}_view AS SELECT ${any(["*", viewKey])} FROM ${name} WHERE ${viewKey.map((column) => `${column} IS NOT NULL`).join(" AND ")} PRIMARY KEY (${viewKey}) WITH comment = 'v';`] : []),
  ].join("\n");
}
