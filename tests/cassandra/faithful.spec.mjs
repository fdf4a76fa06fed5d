// A pasted table and ours, both created on a real node, differ only by the changes that the page lists.
// SEED=n draws other random tables.
import { readFileSync } from "node:fs";
import { expect, test } from "../browser/planner.mjs";
import { EXTRAS, createAll } from "./extras.mjs";
import { Node } from "./node.mjs";
import { randomTable } from "./random-tables.mjs";
import { createTable } from "./rows.mjs";
import { TABLES } from "./tables.mjs";

const RANDOM_TABLES = 30;
const EXAMPLE_TIME = Date.parse("2027-05-19T09:41:07Z");
/** What the page calls a change, and the option that it sets. */
const OPTIONS = { TTL: "default_time_to_live", "Grace period": "gc_grace_seconds", Compaction: "compaction" };

let node;
test.beforeAll(async () => (node = await Node.start()));
test.afterAll(() => node.stop());

const keyspace = (name) => `CREATE KEYSPACE ${name} WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}; USE ${name};\n`;
const script = (planner) => planner.page.locator("[data-export=cql]").textContent();

/** Each table's statements by its name, without the keyspace. Its indexes and views go with it. */
async function described(name) {
  const statements = (await node.cqlsh(`DESCRIBE KEYSPACE ${name};`)).replaceAll(`${name}.`, "").split(/^(?=CREATE )/m);
  const tableOf = (statement) => statement.match(/^CREATE TABLE (\w+)|\b(?:ON|FROM) (\w+)/)?.slice(1).find(Boolean);
  const tables = {};
  for (const statement of statements.filter(tableOf)) (tables[tableOf(statement)] ??= []).push(statement.trim());
  return tables;
}

/** The options and columns on which two descriptions of a table differ. */
function differences(...descriptions) {
  const [ours, theirs] = descriptions.map(([table]) => table.split("\n").map((line) => line.trim().replace(/^(\) WITH|AND) |[,;]$| PRIMARY KEY/g, "")));
  return ours.filter((line) => !theirs.includes(line) && !line.startsWith("PRIMARY KEY")).map((line) => line.split(" ")[0]).sort();
}

test("tables come back as they were written, but for the changes that were accepted", async ({ planner, page }) => {
  const seed = Number(process.env.SEED ?? 0) * RANDOM_TABLES;
  const shop = readFileSync("tests/fixtures/schemas/shop.cql", "utf8").split("USE shop;")[1].replaceAll("address", "street_address");
  const cases = [
    ...[...TABLES.map((table) => [table.name, createTable(table)]), ...EXTRAS.map((table) => [table.name, createAll(table)])].map(([name, cql]) => ({ name, cql: cql.replaceAll("truth.", "") })),
    ...[...shop.matchAll(/CREATE TABLE (?:IF NOT EXISTS )?(\w+)/g)].map(([, name]) => ({ name, cql: shop })),
    ...Array.from({ length: RANDOM_TABLES }, (_, index) => ({ name: `random${index}`, cql: randomTable(`random${index}`, seed + index) })),
  ].filter(({ name }, index, all) => all.findLastIndex((other) => other.name === name) === index);

  for (const [index, it] of cases.entries()) {
    await planner.open(`tab=schema&preset=${["feed", "inbox", "chat", "discord"][index % 4]}&keyspace=same&table=${it.name}`);
    await planner.paste("cql", it.cql);
    await planner.value("columns");
    await expect(page.locator("[data-problem]"), it.cql).toHaveCount(0);
    it.same = await script(planner);
    const accept = page.getByRole("button", { name: /^Accept / }).first();
    if (await accept.count()) await accept.click();
    await expect(page.locator("[data-severity=Proposed]")).toHaveCount(0);
    it.listed = (await page.locator("[data-severity=Made] b").allTextContents()).map((title) => title.split(":")[0]);
    it.added = (await page.locator("[data-severity=Made] b").allTextContents()).flatMap((title) => title.match(/add (\w+) to the partition key/)?.[1] ?? []);
    it.changed = (await script(planner)).replaceAll(/\bsame\b/g, "changed");
    it.alters = (await page.locator("[data-export=alter]").allTextContents()).join("").replaceAll(/\bsame\./g, "original.");
  }

  await node.cqlsh(keyspace("original") + [...new Set(cases.map((it) => it.cql))].join("\n"));
  for (const which of ["same", "changed"]) {
    const printed = await node.cqlsh(keyspace(which) + cases.map((it) => it[which]).join(""));
    expect(printed.match(/\(1 rows\)/g), "each example reads back its row").toHaveLength(cases.length);
  }
  const [original, same, changed] = [await described("original"), await described("same"), await described("changed")];
  await node.cqlsh(cases.map((it) => it.alters).join(""));
  const altered = await described("original");

  expect(cases.filter((it) => it.added.length > 0).length).toBeGreaterThan(10);
  for (const { name, listed, added } of cases) {
    expect.soft(same[name], name).toEqual(original[name]);
    // Cassandra's default for the Bloom filter goes with the strategy.
    const unlisted = (names) => names.filter((option) => option !== "bloom_filter_fp_chance" || !listed.includes("Compaction"));
    expect.soft(unlisted(differences(changed[name], original[name])), name).toEqual([...added, ...listed.flatMap((title) => OPTIONS[title] ?? [])].sort());
    expect.soft(unlisted(differences(changed[name], altered[name])), `${name} after ALTER`).toEqual([...added].sort());
    expect.soft(changed[name], name).toHaveLength(original[name].length);
  }
});

/** Works a recipe out for the example row, as a program would bind it. */
function follow(recipe) {
  const [time, day] = [new Date(EXAMPLE_TIME), Math.floor(EXAMPLE_TIME / 86_400_000)];
  const modulus = Number(recipe.match(/% (\d+)/)?.[1] ?? 1);
  // CQL counts a date's days from 2^31.
  if (recipe.includes("days since 1970")) return 2 ** 31 + day - (day % modulus);
  if (recipe.includes("milliseconds since 1970")) return EXAMPLE_TIME - (EXAMPLE_TIME % modulus);
  const months = { month: 1, quarter: 3, year: 12 }[recipe.match(/the row's (\w+)/)?.[1]] ?? modulus;
  const month = 12 * time.getUTCFullYear() + time.getUTCMonth();
  return `'${new Date(Date.UTC(0, month - (month % months) - 12 * 1_900)).toISOString().slice(0, 10)}'`;
}

test("a row that is written by the bucket's recipe is the latest that our SELECT finds", async ({ planner }) => {
  const cases = [
    ...["10s", "15min", "1d", "7d", "1month", "1quarter", "2months"].map((width) => [width, ""]),
    ...["1h", "1month"].map((width) => [width, "timestamp"]),
    ...["1d", "7d", "1year"].map((width) => [width, "date"]),
  ];
  let scripts = "";
  for (const [index, [width, own]] of cases.entries()) {
    await planner.open(`tab=schema&rate=1/s&row=1KB&ttl=2y&page=1&bucket=${width}&accept=bucket&keyspace=recipes`);
    await planner.paste("cql", `CREATE TABLE t${index} (k int, ${own && `bucket ${own},`} at timestamp, v text, PRIMARY KEY ((k ${own && ", bucket"}), at))`);
    await planner.value("columns");
    const text = await script(planner);
    const row = (at, value) => `INSERT INTO recipes.t${index} (k, bucket, at, v) VALUES (1, ${follow(text.match(/^-- .*bucket = (.*)/m)[1])}, ${at}, '${value}');\n`;
    scripts += text.replace(/^INSERT[^;]*;/m, row(EXAMPLE_TIME - 1_000, "earlier") + row(EXAMPLE_TIME, "latest"));
  }
  expect((await node.cqlsh(scripts)).match(/latest|earlier/g)).toEqual(cases.map(() => "latest"));
});
