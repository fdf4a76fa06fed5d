// Seeded generators of realistic values. A type makes a value as JSON spells it, and can weigh one: that gives its
// raw bytes, and notes the lengths and counts that a user would be asked for.

export function randomFrom(seed) {
  const next = () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const int = (least, most) => least + Math.floor(next() * (most - least + 1));
  const hex = (digits) => Array.from({ length: digits }, () => int(0, 15).toString(16)).join("");
  // Earlier choices are likelier, as words and statuses are.
  const pick = (choices) => choices[Math.floor(next() ** 2 * choices.length)];
  const words = (least, most) => Array.from({ length: int(least, most) }, () => pick(WORDS)).join(" ");
  return { next, int, hex, pick, words };
}

const WORDS = (
  "the a to and of in is it for on we you this that with was not have order will can from your has now at new be are " +
  "please thanks today tomorrow meeting shipped payment account update review deploy server ticket invoice delivery " +
  "customer message failed retry café naïve Zürich 東京 weekend schedule photo comment mention reminder password " +
  "discount warehouse latency rollback birthday signature quarterly forecast appointment subscription"
).split(" ");

const fixed = (cql, width) => (make) => ({ cql, make, weigh: () => width });
const sized = (cql, length) => (make) => ({ cql, make, weigh: (value, path, note) => note(`${path}.length`, length(value)) });
const twosComplement = (number) => Math.floor((number < 0n ? ~number : number).toString(2).length / 8) + 1;
const dashed = (hex) => hex.replace(/(.{8})(.{4})(.{4})(.{4})(.{12})/, "$1-$2-$3-$4-$5");
const iso = (micros) => new Date(Math.floor(micros / 1e3)).toISOString();

export const [boolean, tinyint, smallint, int, bigint, float, double, counter] = [
  ["boolean", 1], ["tinyint", 1], ["smallint", 2], ["int", 4], ["bigint", 8], ["float", 4], ["double", 8], ["counter", 8],
].map(([cql, width]) => fixed(cql, width));
export const text = sized("text", (value) => Buffer.byteLength(value));
export const ascii = sized("ascii", (value) => value.length);
export const varint = sized("varint", (value) => twosComplement(BigInt(value)));
export const decimal = sized("decimal", (value) => 4 + twosComplement(BigInt(value.replace(".", ""))));
export const oneOf = (...choices) => text((random) => random.pick(choices));
export const blob = (least, most) => sized("blob", (value) => value.length / 2 - 1)((random) => `0x${random.hex(2 * random.int(least, most))}`);
export const inet = sized("inet", (value) => (value.includes(":") ? 16 : 4))((random) =>
  random.next() < 0.2 ? `2001:db8::${random.hex(4)}:1${random.hex(3)}` : `198.51.100.${random.int(1, 254)}`);
// Months and days take a byte each; 18 to 2,000 seconds take six as nanoseconds.
export const duration = sized("duration", () => 8)((random) => `${random.int(1, 30)}m${random.int(1, 59)}s`);
export const uuid = fixed("uuid", 16)((random) => dashed(`${random.hex(12)}4${random.hex(3)}a${random.hex(15)}`));
export const timestamp = fixed("timestamp", 8)((_, row) => iso(row.micros).replace("T", " "));
export const date = fixed("date", 4)((_, row) => iso(row.start).slice(0, 10));
export const bucket = fixed("timestamp", 8)((_, row) => iso(row.start).replace("T", " "));
export const time = fixed("time", 8)((_, row) => iso(row.micros).slice(11, 23));
export const timeuuid = fixed("timeuuid", 16)((random, row) => {
  const ticks = (BigInt(row.micros) * 10n + 0x01b21dd213814000n).toString(16).padStart(15, "0");
  return dashed(`${ticks.slice(7)}${ticks.slice(3, 7)}1${ticks.slice(0, 3)}9c5e0242ac11000${random.int(1, 4)}`);
});

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const some = (random, [least, most], make) => Array.from({ length: random.int(least, most) }, make);
const elements = (element) => (value, path, note) => {
  note(`${path}.count`, value.length);
  return sum(value.map((each) => element.weigh(each, `${path}.element`, note)));
};

export const frozen = (inner) => ({ ...inner, cql: `frozen<${inner.cql}>` });
export const list = (element, range) => ({
  cql: `list<${element.cql}>`, declares: element.declares, weigh: elements(element),
  make: (random, row) => some(random, range, () => element.make(random, row)),
});
export const set = (element, range) => ({
  cql: `set<${element.cql}>`, weigh: elements(element),
  make: (random, row) => [...new Set(some(random, range, () => element.make(random, row)))].sort(),
});
export const map = (key, value, range) => ({
  cql: `map<${key.cql}, ${value.cql}>`,
  make: (random, row) => Object.fromEntries(some(random, range, () => [key.make(random, row), value.make(random, row)]).sort()),
  weigh: (entries, path, note) => {
    note(`${path}.count`, Object.keys(entries).length);
    return sum(Object.entries(entries).map(([name, each]) => key.weigh(name, `${path}.key`, note) + value.weigh(each, `${path}.value`, note)));
  },
});
export const tuple = (...parts) => ({
  cql: `tuple<${parts.map((part) => part.cql).join(", ")}>`,
  make: (random, row) => parts.map((part) => part.make(random, row)),
  weigh: (value, path, note) => sum(parts.map((part, index) => part.weigh(value[index], `${path}.${index + 1}`, note))),
});
export const vector = (dimension) => ({
  cql: `vector<float, ${dimension}>`,
  make: (random) => Array.from({ length: dimension }, () => Number((random.next() - 0.5).toFixed(7))),
  weigh: () => 4 * dimension,
});
export const userType = (name, fields) => ({
  cql: name,
  declares: `CREATE TYPE IF NOT EXISTS truth.${name} (${Object.entries(fields).map(([field, type]) => `${field} ${type.cql}`).join(", ")});\n`,
  make: (random, row) => Object.fromEntries(Object.entries(fields).map(([field, type]) => [field, type.make(random, row)])),
  weigh: (value, path, note) => sum(Object.entries(fields).map(([field, type]) => type.weigh(value[field], `${path}.${field}`, note))),
});
/** Set in only this share of rows. */
export const sometimes = (share, type) => ({ ...type, make: (random, row) => (random.next() < share ? type.make(random, row) : undefined) });
