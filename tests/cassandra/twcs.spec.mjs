// Writes steadily to a table with one-minute windows until its disk levels off. `make test-twcs` then holds the
// record against the model's curve.
import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "@playwright/test";
import { Node } from "./node.mjs";

const ROWS_A_SECOND = 200;
const SKEWS_MILLISECONDS = [0, 10, 20, 30];

/** Records the table's bytes every 5 s. From `cut.at` seconds on, rows are written with `cut.ttl`. */
async function record(fixture, { ttl, grace, seconds, cut }) {
  const node = await Node.start("nb", {}, { heap: "1g" });
  try {
    await node.cqlsh(`CREATE KEYSPACE life WITH replication = {'class': 'NetworkTopologyStrategy', 'replication_factor': 1};
      CREATE TABLE life.steady (writer int, n int, body blob, PRIMARY KEY (writer, n))
      WITH default_time_to_live = ${ttl} AND gc_grace_seconds = ${grace} AND memtable_flush_period_in_ms = 7000
      AND compaction = {'class': 'TimeWindowCompactionStrategy', 'compaction_window_unit': 'MINUTES',
        'compaction_window_size': 1, 'expired_sstable_check_frequency_seconds': 1};`);
    const start = Math.ceil((Date.now() + 10_000) / 60_000) * 60_000;
    const samples = [];
    async function* writes() {
      for (let n = 0; n < seconds * ROWS_A_SECOND; n++) {
        const due = start + (n * 1e3) / ROWS_A_SECOND;
        if (due > Date.now()) await setTimeout(due - Date.now());
        if (n % (5 * ROWS_A_SECOND) === 0) {
          const files = node.files("life", "steady").filter((file) => file.component === "Data.db");
          samples.push([n / ROWS_A_SECOND, files.reduce((sum, file) => sum + file.size, 0)]);
        }
        const writer = n % SKEWS_MILLISECONDS.length;
        const micros = (due + SKEWS_MILLISECONDS[writer]) * 1e3;
        const using = cut && n >= cut.at * ROWS_A_SECOND ? ` AND TTL ${cut.ttl}` : "";
        yield [micros, `INSERT INTO life.steady (writer, n, body) VALUES (${writer}, ${n}, 0x${randomBytes(500).toString("hex")}) USING TIMESTAMP ${micros}${using}`];
      }
    }
    await node.write(writes());
    expect(samples.at(-1)[1]).toBeGreaterThan(0);
    writeFileSync(`tests/fixtures/${fixture}.json`, `${JSON.stringify({ ttl, grace, window: 60, cut, samples })}\n`);
  } finally {
    await node.stop();
  }
}

test("the disk levels off @twcs", () => record("twcs", { ttl: 180, grace: 60, seconds: 840 }));
test("a shorter TTL frees nothing until the old rows go @twcs", () => record("shorter-ttl", { ttl: 480, grace: 30, seconds: 900, cut: { at: 120, ttl: 60 } }));
