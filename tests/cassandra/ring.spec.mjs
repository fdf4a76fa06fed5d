// Reads a ring of three nodes before, while and after a fourth joins. `make test-ring` then holds the growth that is
// read from each pair against what was written.
import { randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "@playwright/test";
import { Node } from "./node.mjs";

const FOLDER = "tests/fixtures/ring";
const [ROW_BYTES, ROWS_A_BATCH, RF] = [4_000, 10_000, 2];
// Loads travel by gossip, which sends them once a minute.
const GOSSIP_MILLISECONDS = 65_000;
const SETTINGS = { num_tokens: 16, stream_entire_sstables: false };

test("a fourth node joins @ring", async () => {
  const nodes = [];
  const add = async () => nodes.push(await Node.start("nb", SETTINGS, { seed: nodes[0], address: `127.0.0.${nodes.length + 1}`, heap: "700m" }));
  const onEach = async (...command) => {
    for (const node of nodes) await node.nodetool(...command);
  };
  const [written, started] = [{}, Date.now()];
  let rows = 0;
  const write = async () => {
    const batch = Array.from({ length: ROWS_A_BATCH }, () => [started * 1e3, `INSERT INTO farm.eggs (id, shell) VALUES (${rows++}, 0x${randomBytes(ROW_BYTES).toString("hex")})`]);
    await nodes[0].write(batch, 8);
    await onEach("flush", "farm");
  };
  const read = async (name) => {
    await setTimeout(GOSSIP_MILLISECONDS);
    const texts = [];
    for (const command of [["status"], ["info"], ["tablestats", "farm"]]) texts.push(await nodes[0].nodetool(...command));
    writeFileSync(`${FOLDER}/${name}.txt`, texts.join(""));
    written[name] = rows * ROW_BYTES * RF;
    return texts[0];
  };
  try {
    mkdirSync(FOLDER, { recursive: true });
    for (let node = 0; node < 3; node++) await add();
    await nodes[0].cqlsh(`CREATE KEYSPACE farm WITH replication = {'class': 'NetworkTopologyStrategy', 'replication_factor': ${RF}};
      CREATE TABLE farm.eggs (id int PRIMARY KEY, shell blob) WITH default_time_to_live = 864000;`);
    await write();
    await read("1-three");
    writeFileSync(`${FOLDER}/ring.txt`, await nodes[0].nodetool("ring", "farm"));
    writeFileSync(`${FOLDER}/describe.txt`, await nodes[0].cqlsh("DESCRIBE KEYSPACE farm;"));
    await write();
    await read("2-three");
    await write();
    // Slow enough that the reading is over before the new node is full.
    await onEach("setstreamthroughput", "1");
    const joined = add();
    expect(await read("3-joining")).toContain("UJ");
    for (const node of nodes.slice(0, 3)) await node.nodetool("setstreamthroughput", "0");
    await joined;
    await write();
    await read("4-joined");
    await onEach("cleanup", "farm");
    await read("5-cleaned");
    await write();
    await read("6-four");
    writeFileSync(`${FOLDER}/written.json`, `${JSON.stringify(written)}\n`);
  } finally {
    await Promise.all(nodes.map((node) => node.stop()));
  }
});
