// With RECORD=1, what the node showed becomes the fixtures that `make test` checks with no Java.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

export function recordFixture(name, text) {
  if (!process.env.RECORD) return;
  mkdirSync(dirname(`tests/fixtures/${name}`), { recursive: true });
  writeFileSync(`tests/fixtures/${name}`, text);
}

export const jsonLines = (items) => `[\n${items.map((item) => `  ${JSON.stringify(item)}`).join(",\n")}\n]\n`;

export function accuracyTable(results) {
  const percent = (error) => `${error < 0 ? "−" : "+"}${Math.abs(error * 100).toFixed(2)}%`;
  const line = ({ real, found }) => [
    real.format === "nb" ? real.name : `${real.name} (${real.format})`, (real.uncompressed / real.rows).toFixed(1),
    percent(found.row), percent(found.fromMeans), percent(found.byTheGuide),
    `${(real.uncompressed / real.data).toFixed(2)}x`, percent(found.compression), percent(found.onDisk),
  ];
  const headings = ["Table", "Measured B/row", "Ours, sample", "Ours, means", "Docs' formula", "Measured ratio", "Ours, ratio", "Ours, all files"];
  const table = [headings, ["---", ...Array(7).fill("--:")], ...results.map(line)].map((cells) => `| ${cells.join(" | ")} |\n`).join("");
  if (process.env.RECORD) {
    writeFileSync("docs/accuracy.md", readFileSync("docs/accuracy.md", "utf8").replace(/\| Table \| Measured.*\n(\|.*\n)*/, table));
  }
  return table;
}
