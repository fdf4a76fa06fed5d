// With RECORD=1, what the node showed becomes the fixtures that `make test` checks with no Java.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

export function recordFixture(name, text) {
  if (!process.env.RECORD) return;
  mkdirSync(dirname(`tests/fixtures/${name}`), { recursive: true });
  writeFileSync(`tests/fixtures/${name}`, text);
}

export const jsonLines = (items) => `[\n${items.map((item) => `  ${JSON.stringify(item)}`).join(",\n")}\n]\n`;

const percent = (error) => `${error < 0 ? "−" : "+"}${Math.abs(error * 100).toFixed(2)}%`;

export function accuracyTable(results) {
  const line = ({ real, found }) => [
    real.format === "nb" ? real.name : `${real.name} (${real.format})`, (real.uncompressed / real.rows).toFixed(1),
    percent(found.row), percent(found.fromMeans), percent(found.byTheGuide),
    `${(real.uncompressed / real.data).toFixed(2)}x`, percent(found.compression), percent(found.onDisk),
  ];
  const headings = ["Table", "Measured B/row", "Ours, sample", "Ours, means", "Docs' formula", "Measured ratio", "Ours, ratio", "Ours, all files"];
  return published(headings, 1, results.map(line));
}

export function extrasTable(results) {
  const line = ({ table, what, measured, error }) => [table, what, /^(SAI|index|view)/.test(what) ? `${measured.toFixed(1)} B a row` : `${measured.toFixed(2)}x`, percent(error)];
  return published(["Table", "What", "On the node", "Ours"], 2, results.map(line));
}

/** A Markdown table whose first columns are of words. With RECORD=1 it replaces its namesake in the docs. */
function published(headings, wordColumns, rows) {
  const rule = headings.map((_, column) => (column < wordColumns ? "---" : "--:"));
  const table = [headings, rule, ...rows].map((cells) => `| ${cells.join(" | ")} |\n`).join("");
  if (process.env.RECORD) {
    const old = new RegExp(`\\| ${headings[0]} \\| ${headings[1]} .*\\n(\\|.*\\n)*`);
    writeFileSync("docs/accuracy.md", readFileSync("docs/accuracy.md", "utf8").replace(old, table));
  }
  return table;
}
