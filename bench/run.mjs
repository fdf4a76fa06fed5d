// Runs the benchmarks that are named as arguments, or all of them.
import { cpus } from "node:os";
import { browser, finish } from "./harness.mjs";

const ALL = ["load", "edits", "pastes", "actions", "memory"];

console.log(`Chromium ${browser.version()} on ${cpus().length} x ${cpus()[0].model}`);
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : ALL) await (await import(`./${name}.mjs`)).run();
} finally {
  await finish();
}
