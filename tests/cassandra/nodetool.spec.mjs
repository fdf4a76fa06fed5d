// What a real nodetool prints, in each format, is read to the values that the node's files have.
import { randomBytes } from "node:crypto";
import { expect, test } from "../browser/planner.mjs";
import { Node, uncompressedLength } from "./node.mjs";
import { recordFixture } from "./record.mjs";

const sum = (files) => files.reduce((total, file) => total + file.size, 0);

test("nodetool's figures are those of the files", async ({ planner }) => {
  const node = await Node.start();
  try {
    // One partition, so that its size is that of the whole uncompressed file.
    const inserts = Array.from({ length: 300 }, (_, n) => `INSERT INTO farm.eggs (hen, n, note) VALUES (1, ${n}, '${randomBytes(1_000).toString("hex")}${" cluck".repeat(500)}');`);
    await node.cqlsh(`CREATE KEYSPACE farm WITH replication = {'class': 'NetworkTopologyStrategy', 'replication_factor': 1};
      CREATE TABLE farm.eggs (hen int, n int, note text, PRIMARY KEY (hen, n))
      WITH compaction = {'class': 'TimeWindowCompactionStrategy', 'compaction_window_unit': 'HOURS', 'compaction_window_size': 6};
      ${inserts.join("\n")}`);
    await node.nodetool("disableautocompaction");
    await node.nodetool("flush");
    const files = node.files("farm", "eggs");
    const file = (component) => files.find((each) => each.component === component);
    const [live, partition] = [sum(files), uncompressedLength(file("CompressionInfo.db").path)];
    const compression = partition / file("Data.db").size;
    recordFixture("nodetool/files.json", `${JSON.stringify({ live, partition, compression })}\n`);

    const read = async (name, ...command) => {
      const text = await node.nodetool(...command);
      if (name) recordFixture(`nodetool/${name}`, text);
      await planner.open("view=cluster");
      await planner.paste("nodetool", text);
    };
    const showsThePartition = async () => {
      const shown = await planner.value("max-partition-bytes");
      expect(shown).toBeGreaterThanOrEqual(partition);
      expect(shown).toBeLessThanOrEqual(partition * 1.2);
    };
    const formats = [["tablestats.txt", ["farm"], 0], ["tablestats-h.txt", ["-H", "farm"], 0.005], ["tablestats.json", ["-F", "json", "farm"], 0], [null, [], 0], [null, ["-F", "json", "-s", "space_used_live"], 0], [null, ["-s", "sstable_count"], 0]];
    for (const [name, options, tolerance] of formats) {
      await read(name, "tablestats", ...options);
      await planner.shows("live-bytes", live, tolerance);
      await planner.shows("compression", compression, 0.002);
      await showsThePartition();
      await expect(planner.page.locator("#nodetool-output")).not.toContainText("Not understood");
    }
    await read("tablehistograms.txt", "tablehistograms", "farm", "eggs");
    await showsThePartition();
    await read("status.txt", "status");
    await planner.shows("node-count", 1);
    await planner.shows("load-bytes", sum(node.everyFile()), 0.02);
  } finally {
    await node.stop();
  }
});
