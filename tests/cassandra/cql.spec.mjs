// The generated CQL runs as it stands, and what cqlsh prints is read back alike in every layout.
import { readFileSync } from "node:fs";
import { expect, test } from "../browser/planner.mjs";
import { Node } from "./node.mjs";
import { recordFixture } from "./record.mjs";

let node;
let keyspaces = 0;
test.beforeAll(async () => (node = await Node.start()));
test.afterAll(() => node.stop());

async function runs(planner, fragment, cql) {
  await planner.open(`tab=schema&keyspace=k${keyspaces++}&accept=bucket,shard,ttl,grace,compaction&${fragment}`);
  if (cql) {
    await planner.paste("cql", cql);
    await planner.value("columns");
  }
  const script = await planner.page.locator("[data-export=cql]").textContent();
  // Each table's example reads back the row that its example wrote.
  const rowsRead = (await node.cqlsh(script)).match(/\(1 rows\)/g);
  expect(rowsRead, script).toHaveLength(script.match(/^CREATE TABLE/gm).length);
}

test("every preset", async ({ planner, page }) => {
  await planner.open();
  const presets = await page.locator("[name=preset] option").evaluateAll((options) => options.map((option) => option.value));
  expect(presets.length).toBeGreaterThanOrEqual(8);
  for (const preset of presets) await runs(planner, `preset=${preset}`);
});

test("each kind of table, by each way of writing and each compaction", async ({ planner }) => {
  const kinds = ["kind=series&ttl=30d&hot=500/s", "kind=lookup&ttl=30d", "kind=lookup&ttl=forever", "kind=state&holds=1TB", "kind=state&holds=1TB&ttl=1d"];
  const ways = ["write=plain", "write=counter", "write=lwt", ...["stcs", "leveled", "ucs"].map((name) => `compaction=${name}`)];
  for (const kind of kinds) {
    const tables = ways.flatMap((way, index) => `${kind}&${way}&rate=1k/s&row=1KB`.split("&").map((setting) => (index ? `t${index + 1}.` : "") + setting));
    // A transaction needs a quorum, and there is one node.
    await runs(planner, `rf=1&${tables.join("&")}`);
    await expect(planner.page.locator(".stale, .notice.problem")).toHaveCount(0);
  }
});

test("a query over a time range", async ({ planner }) => {
  await runs(planner, "preset=feed&span=1h");
  for (const type of ["timestamp", "timeuuid", "date"]) {
    await runs(planner, "preset=sensors&span=30d", `CREATE TABLE t (k uuid, at ${type}, v double, PRIMARY KEY (k, at))`);
    await expect(planner.page.locator("[data-export=cql]")).toContainText("AND at >=");
  }
});

test("awkward names and settings", async ({ planner }) => {
  const names = ["keyspace=Select&table=table", "keyspace=9lives&table=_x", "keyspace=p1d&table=true", `table=${"T".repeat(48)}`];
  const settings = ["dc_names=datacenter1", "bucket=2months&shards=3", "window=90min&grace=0", "ttl=25y", "ttl=forever"];
  for (const changes of [...names, ...settings]) await runs(planner, `preset=inbox&${changes}`);
  const awkward = `CREATE TYPE "date" ("From" text, "a""b" int);
    CREATE TABLE \${keyspace}."Order" ("select" text, "a b" int, day date, key blob, "x;\n--y" frozen<"date">, shard tinyint, bucket text, p1d int,
    PRIMARY KEY (("select", day, shard), "a b", key)) WITH CLUSTERING ORDER BY ("a b" DESC, key ASC)`;
  await runs(planner, "preset=feed&shards=500", awkward);
});

test("every type comes out of cqlsh to the same bytes in each layout", async ({ planner }) => {
  await node.cqlsh(readFileSync("tests/fixtures/cqlsh/every-type.cql", "utf8"));
  await node.cqlsh(`COPY zoo.every_type TO '${node.folder}/copy.csv';`);
  const printed = {
    "copy.csv": readFileSync(`${node.folder}/copy.csv`, "utf8"),
    "select.txt": await node.cqlsh("SELECT * FROM zoo.every_type;"),
    "select-json.txt": await node.cqlsh("SELECT JSON * FROM zoo.every_type;"),
  };
  const described = await node.cqlsh("DESCRIBE KEYSPACE zoo;");
  Object.entries({ ...printed, "describe.cql": described }).forEach(([name, text]) => recordFixture(`cqlsh/${name}`, text));
  const sizes = new Set();
  for (const sample of Object.values(printed)) {
    await planner.open("tab=schema");
    await planner.paste("cql", described);
    await planner.paste("sample", sample);
    await planner.value("compression");
    await expect(planner.page.locator(".panel .problem")).toHaveCount(0);
    sizes.add(await planner.value("row-bytes"));
  }
  expect([...sizes]).toHaveLength(1);
});
