// Finds Java 17, the newest that Cassandra 5.0 runs on. Run by itself, it prints the path or fails.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";

const installed = existsSync("/usr/lib/jvm") ? readdirSync("/usr/lib/jvm").map((name) => `/usr/lib/jvm/${name}/bin/java`) : [];
const is17 = (path) => /version "17\./.test(String(spawnSync(path, ["-version"]).stderr));

export const java = [`${process.env.JAVA_HOME}/bin/java`, "java", ...installed].find(is17);

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  if (java) console.log(java);
  else process.exitCode = 1;
}
