// The tables that are measured on a real node. Each is one window's worth of rows.
import * as v from "./values.mjs";

const HOUR = 3_600;
const DAY = 24 * HOUR;

const reading = (centre, spread, decimals) => (random) => Number((centre + spread * (random.next() - 0.5)).toFixed(decimals));
const between = (least, most) => (random) => random.int(least, most);
const prose = (least, most) => v.text((random) => random.words(least, most));
const named = (prefix) => v.text((_, row) => `${prefix}-${String(row.partition).padStart(6, "0")}`);
const serial = v.int((_, row) => row.index);
const money = v.decimal((random) => `${random.int(1, 4_000)}.${random.int(10, 99)}`);
const address = v.userType("address", { street: prose(2, 4), city: v.oneOf("Lyon", "Porto", "Malmö", "Leeds"), zip: v.int(between(1_000, 99_999)) });
const item = v.userType("item", { sku: v.text((random) => `SKU-${random.int(1, 900)}`), quantity: v.smallint(between(1, 4)), price: money });
const label = v.oneOf("region", "zone", "service", "version", "tier", "owner", "build", "canary");
const columns = (count, type) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`c${String(index).padStart(2, "0")}`, type]));
const json = v.text((random, row) => JSON.stringify({
  event: random.pick(["view", "click", "add_to_cart", "purchase"]), at: row.micros, note: random.words(0, 6),
  device: { os: random.pick(["android", "ios", "linux"]), session: random.hex(12) }, path: `C:\\shop\\${random.int(1, 500)}`,
}));

/**
 * `rows` is the mean number in a partition. With `timeless`, no column tells when a row, or a list's element, was
 * written. Counters and list paths take the server's real clock, so those tables are written in real time: `isPaced`.
 */
export const TABLES = [
  { name: "narrow_metrics", partitions: 30, rows: 1_400, key: { sensor: v.uuid, day: v.date }, order: { at: v.timestamp }, values: { value: v.double(reading(20, 8, 2)) } },
  { name: "wide_metrics", partitions: 20, rows: 600, window: HOUR, ttl: DAY, key: { host: named("host"), hour: v.bucket }, order: { at: v.timestamp }, values: columns(10, v.double(reading(500, 900, 3))) },
  { name: "inbox", partitions: 600, rows: 12, window: 3 * DAY, ttl: 90 * DAY, isDescending: true, key: { user_id: v.uuid, month: v.date }, order: { id: v.timeuuid }, values: { kind: v.oneOf("mention", "like", "follow", "reply"), actor: v.uuid, payload: json, is_read: v.boolean((random) => random.next() < 0.3) } },
  { name: "chat", partitions: 60, rows: 200, isDescending: true, key: { channel: v.bigint((_, row) => 8e14 + row.partition * 7_919) }, order: { id: v.timeuuid }, values: { author: v.bigint(between(9e14, 9e14 + 400)), body: v.text((random) => `${random.words(1, 30)}${random.pick(["", ".", "?", ', "ok"', " | it's\nfine"])}`) } },
  { name: "cars", partitions: 25, rows: 700, key: { vin: v.ascii((random) => random.hex(17).toUpperCase()), day: v.date }, order: { at: v.timestamp }, values: { lat: v.double(reading(48, 0.2, 6)), lon: v.double(reading(11, 0.2, 6)), speed: v.float(reading(60, 100, 1)), gear: v.tinyint(between(1, 6)), rpm: v.smallint(between(800, 4_000)) } },
  { name: "logs", partitions: 8, rows: 1_200, window: 6 * HOUR, ttl: 7 * DAY, chunk: 64, key: { service: named("service"), shard: v.tinyint((_, row) => row.partition) }, order: { at: v.timestamp, seq: serial }, values: { level: v.oneOf("INFO", "WARN", "DEBUG", "ERROR"), line: prose(8, 50), client: v.inet } },
  { name: "json_events", partitions: 100, rows: 100, chunk: 4, key: { site: named("site") }, order: { id: v.timeuuid }, values: { body: json } },
  { name: "spans", partitions: 2_500, rows: 4, window: 2 * HOUR, ttl: 2 * DAY, key: { trace_id: v.blob(16, 16) }, order: { started: v.bigint((_, row) => row.micros) }, values: { operation: v.oneOf("GET /cart", "SELECT orders", "publish"), micros: v.int(between(50, 90_000)), tags: v.map(label, prose(1, 2), [1, 5]) } },
  { name: "pairs", partitions: 7_000, rows: 2, key: { id: v.uuid }, order: { at: v.timestamp }, values: { state: v.oneOf("open", "closed") } },
  { name: "lookup", partitions: 12_000, timeless: true, key: { email: v.text((random, row) => `user${row.partition}.${random.hex(4)}@example.org`) }, values: { user_id: v.uuid } },
  { name: "sessions", partitions: 9_000, key: { id: v.uuid }, values: { created: v.timestamp, agent: prose(6, 10), ip: v.inet } },
  { name: "no_ttl", partitions: 40, rows: 400, ttl: 0, key: { account: v.uuid }, order: { at: v.timestamp }, values: { amount: money, balance: v.varint((random) => String(random.int(1, 9e9))), memo: v.sometimes(0.4, prose(1, 6)) } },
  { name: "updated", partitions: 30, rows: 600, statement: "update", key: { device: v.uuid }, order: { at: v.timestamp }, values: { a: v.int(between(0, 1_000)), b: v.float(reading(1, 2, 2)), c: v.oneOf("on", "off") } },
  { name: "appended", partitions: 30, rows: 350, statement: "append", key: { device: v.uuid }, order: { at: v.timestamp }, values: { seen: v.set(v.int(between(0, 5_000)), [1, 6]) } },
  { name: "tagged", partitions: 50, rows: 200, key: { owner: v.uuid }, order: { id: v.timeuuid }, values: { title: prose(2, 6), tags: v.sometimes(0.8, v.set(label, [1, 5])), scores: v.map(label, v.double(reading(0, 1, 3)), [1, 3]) } },
  { name: "lists", partitions: 40, rows: 200, window: 60, isPaced: true, timeless: true, key: { probe: v.uuid }, order: { at: v.timestamp }, values: { samples: v.list(v.double(reading(0, 100, 4)), [2, 12]) } },
  { name: "orders", partitions: 700, rows: 10, key: { customer: v.uuid }, order: { id: v.timeuuid }, values: { items: v.frozen(v.list(v.frozen(item), [1, 4])), ship_to: v.frozen(address), geo: v.tuple(v.double(reading(45, 9, 5)), v.oneOf("gps", "wifi")) } },
  { name: "profiles", partitions: 900, rows: 10, key: { user_id: v.uuid }, order: { at: v.timestamp }, values: { home: address, prefs: v.frozen(v.map(label, v.int(between(0, 9)), [1, 4])), roles: v.frozen(v.set(label, [1, 3])) } },
  { name: "with_statics", partitions: 1_500, rows: 8, key: { team: v.uuid }, order: { at: v.timestamp }, statics: { title: prose(2, 5), plan: v.sometimes(0.5, v.int(between(1, 3))) }, values: { action: v.oneOf("join", "leave", "post"), by_whom: v.uuid } },
  { name: "one_of_five", partitions: 40, rows: 600, key: { entity: v.uuid, name: label }, order: { at: v.bigint((_, row) => Math.floor(row.micros / 1e3)) }, values: { b: v.sometimes(0.1, v.boolean((random) => random.next() < 0.5)), d: v.sometimes(0.5, v.double(reading(9, 9, 2))), j: v.sometimes(0, json), l: v.sometimes(0.3, v.bigint(between(0, 1e6))), s: v.sometimes(0.1, prose(1, 3)) } },
  { name: "sparse_seventy", partitions: 20, rows: 400, key: { line: v.uuid }, order: { at: v.timestamp }, values: columns(70, v.sometimes(0.2, v.int(between(0, 60_000)))) },
  { name: "embeddings", partitions: 20, rows: 60, key: { corpus: v.uuid }, order: { id: v.timeuuid }, values: { embedding: v.vector(256), title: prose(3, 8) } },
  { name: "files", partitions: 10, rows: 15, key: { folder: v.uuid }, order: { id: v.timeuuid }, values: { content: v.blob(2_000, 18_000) } },
  { name: "calls", partitions: 200, rows: 90, key: { line: v.int((_, row) => row.partition), day: v.date }, order: { at: v.timestamp }, values: { local_time: v.time, lasted: v.duration, charge: money } },
  { name: "ranked", partitions: 60, rows: 400, timeless: true, key: { board: v.uuid }, order: { place: serial }, values: { player: v.text((random) => `${random.words(1, 1)}${random.int(1, 9_999)}`), points: v.int(between(0, 99_999)) } },
  { name: "counters", partitions: 300, rows: 70, window: 60, isPaced: true, ttl: 0, statement: "count", timeless: true, key: { page: named("page") }, order: { slot: serial }, values: { hits: v.counter(between(1, 900)), misses: v.counter(between(1, 9)) } },
].map((table) => ({ rows: 1, window: DAY, ttl: 30 * DAY, chunk: 16, statement: "insert", order: {}, statics: {}, ...table }));

/** The formats other than the default are measured on the tables where they differ most. */
export const RUNS = [
  ...TABLES.map((table) => ({ table, format: "nb" })),
  ...["oa", "da"].flatMap((format) => TABLES.filter(({ name }) => ["pairs", "lookup", "narrow_metrics"].includes(name)).map((table) => ({ table, format }))),
];
