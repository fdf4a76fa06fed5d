// A real Cassandra on loopback, in a folder of its own.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, openSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { java } from "./java.mjs";

const tools = process.env.RINGSIZE_TOOLS;
const jars = join(tools, "cassandra");
const run = promisify(execFile);

const EXPORTS = ["java.base/jdk.internal.misc", "java.base/jdk.internal.ref", "java.base/sun.nio.ch", "java.management.rmi/com.sun.jmx.remote.internal.rmi", "java.rmi/sun.rmi.registry", "java.rmi/sun.rmi.server"];
const OPENS = ["java.io", "java.lang", "java.lang.reflect", "java.nio", "java.util", "java.util.concurrent", "java.util.concurrent.atomic", "sun.nio.ch"];
const FORMATS = {
  nb: {},
  oa: { storage_compatibility_mode: "NONE" },
  da: { storage_compatibility_mode: "NONE", sstable: { selected_format: "bti" } },
};
const LOGGING = `<configuration><appender name="out" class="ch.qos.logback.core.ConsoleAppender"><target>System.err</target>
  <encoder><pattern>%level %msg%n</pattern></encoder></appender><root level="\${level}"><appender-ref ref="out"/></root></configuration>`;

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

export class Node {
  /** With `seed`, it joins that node's ring from another loopback address, and returns once it has joined. */
  static async start(format = "nb", settings = {}, { seed, address = "127.0.0.1", heap = "3g" } = {}) {
    const node = new Node();
    node.folder = mkdtempSync(join(tmpdir(), "ringsize-"));
    [node.port, node.jmxPort, node.storagePort] = await freePorts(3);
    const { storagePort, port } = seed ?? node;
    // JSON is YAML.
    writeFileSync(join(node.folder, "cassandra.yaml"), JSON.stringify({
      partitioner: "org.apache.cassandra.dht.Murmur3Partitioner",
      endpoint_snitch: "SimpleSnitch",
      commitlog_sync: "periodic",
      commitlog_sync_period: "10000ms",
      seed_provider: [{ class_name: "org.apache.cassandra.locator.SimpleSeedProvider", parameters: [{ seeds: `127.0.0.1:${storagePort}` }] }],
      listen_address: address,
      rpc_address: address,
      storage_port: storagePort,
      native_transport_port: port,
      write_request_timeout: "20s",
      counter_write_request_timeout: "20s",
      auto_snapshot: false,
      materialized_views_enabled: true,
      dynamic_data_masking_enabled: true,
      ...FORMATS[format],
      ...settings,
    }));
    writeFileSync(join(node.folder, "logback.xml"), LOGGING);
    const log = join(node.folder, "log");
    node.server = spawn(java, [
      ...node.options("INFO"), `-Xmx${heap}`, "-XX:+UseParallelGC",
      `-javaagent:${join(jars, readdirSync(jars).find((name) => name.startsWith("jamm")))}`,
      `-Dcassandra.config=file://${node.folder}/cassandra.yaml`, `-Dcassandra.storagedir=${node.folder}`,
      "-Dcassandra-foreground=yes", `-Dcassandra.jmx.local.port=${node.jmxPort}`,
      "-Dcassandra.skip_wait_for_gossip_to_settle=0", "-Dcassandra.unsafesystem=true", "-Dcassandra.skip_sync=true", "-Dcassandra.ring_delay_ms=5000",
      "org.apache.cassandra.service.CassandraDaemon",
    ], { stdio: ["ignore", "ignore", openSync(log, "w")] });
    process.once("exit", () => node.server.kill("SIGKILL"));
    while (!readFileSync(log, "utf8").includes("Starting listening for CQL clients")) {
      if (node.server.exitCode !== null) throw new Error(readFileSync(log, "utf8").slice(-3000));
      await setTimeout(200);
    }
    return node;
  }

  options(level) {
    return [
      "-cp", join(jars, "*"), `-Dlogback.configurationFile=${this.folder}/logback.xml`, `-Dlevel=${level}`,
      ...EXPORTS.map((name) => `--add-exports=${name}=ALL-UNNAMED`),
      ...OPENS.map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`),
    ];
  }

  async stop() {
    this.server.kill("SIGKILL");
    await once(this.server, "exit");
    rmSync(this.folder, { recursive: true });
  }

  async nodetool(...words) {
    const command = ["org.apache.cassandra.tools.NodeTool", "-h", "127.0.0.1", "-p", String(this.jmxPort), ...words];
    return (await run(java, [...this.options("ERROR"), "-XX:TieredStopAtLevel=1", ...command], { maxBuffer: 1e8 })).stdout;
  }

  /** Rejects if any statement fails. */
  async cqlsh(script) {
    const file = join(this.folder, "script.cql");
    writeFileSync(file, script);
    const options = ["--request-timeout=60", "--encoding=utf-8", "--file", file, "127.0.0.1", String(this.port)];
    const env = { ...process.env, HOME: this.folder, TZ: "UTC" };
    return (await run(join(tools, "cqlsh/bin/cqlsh"), options, { maxBuffer: 1e9, env })).stdout;
  }

  /** Runs [microseconds, statement] pairs, each at its own time on the server's clock. */
  async write(statements, inFlight = 64) {
    const source = fileURLToPath(new URL("RunStatements.java", import.meta.url));
    // The driver logs an error for each table with a vector, whose type it does not need to know.
    const runner = spawn(java, [...this.options("OFF"), source, String(this.port), String(inFlight)], { stdio: ["pipe", "inherit", "inherit"] });
    const exited = once(runner, "exit");
    for await (const [micros, statement] of statements) {
      if (!runner.stdin.write(`${Math.floor(micros / 1e6)}\t${statement}\n`)) await once(runner.stdin, "drain");
    }
    runner.stdin.end();
    if ((await exited)[0] !== 0) throw new Error("a write failed");
  }

  /** A client for the commands of Churn.java. */
  churn() {
    const source = fileURLToPath(new URL("Churn.java", import.meta.url));
    const client = spawn(java, [...this.options("OFF"), source, String(this.port), String(this.jmxPort)], { stdio: ["pipe", "pipe", "inherit"] });
    const answers = createInterface({ input: client.stdout })[Symbol.asyncIterator]();
    const ask = async (...words) => {
      client.stdin.write(`${words.join(" ")}\n`);
      const { value, done } = await answers.next();
      if (done) throw new Error(`${words[0]} failed`);
      return value;
    };
    return {
      write: (table, bytes, keys) => ask("write", table, bytes, ...keys),
      sizes: async (tables) => (await ask("size", ...tables)).split(" ").map(Number),
      stop: () => client.kill(),
    };
  }

  everyFile() {
    const tablesOf = (keyspace) => readdirSync(join(this.folder, "data", keyspace)).filter((name) => name.includes("-")).flatMap((name) => this.files(keyspace, name.split("-")[0]));
    return readdirSync(join(this.folder, "data")).flatMap(tablesOf);
  }

  /** A table's files, or those of one of its legacy indexes, each with its component, path and size. */
  files(keyspace, table, index) {
    const parent = join(this.folder, "data", keyspace);
    const folder = join(parent, readdirSync(parent).find((name) => name.startsWith(`${table}-`)), index ? `.${index}` : "");
    const describe = (name) => {
      const stat = statSync(join(folder, name), { throwIfNoEntry: false });
      return stat?.isFile() ? [{ component: name.split("-").at(-1), path: join(folder, name), size: stat.size }] : [];
    };
    return readdirSync(folder).flatMap(describe);
  }
}

/** CompressionInfo.db holds a name, options, the chunk length, the largest chunk and then this. */
export function uncompressedLength(path) {
  const bytes = readFileSync(path);
  let at = 2 + bytes.readUInt16BE(0);
  const options = bytes.readInt32BE(at);
  at += 4;
  for (let text = 0; text < 2 * options; text++) at += 2 + bytes.readUInt16BE(at);
  return Number(bytes.readBigInt64BE(at + 8));
}
