// What the paste boxes keep, refuse and wait for.
import { gzipSync } from "node:zlib";
import { expect, test } from "./planner.mjs";

const TWO = `CREATE TABLE a (k int, at timestamp, note text, PRIMARY KEY (k, at));
CREATE TABLE b (id uuid PRIMARY KEY, name text, age int, city text);`;
const rows = (count, note) => Array.from({ length: count }, (_, row) => `${row % 7},${1.8e12 + row * 997},${note}\n`).join("");

test("Undo goes back through any number of pastes", async ({ planner }) => {
  await planner.open("tab=schema");
  await planner.paste("cql", TWO);
  await planner.shows("columns", 3);
  await planner.paste("cql", "CREATE TABLE c (k int PRIMARY KEY)");
  for (let sample = 0; sample < 15; sample++) await planner.paste("sample", `k\n${sample}`);
  for (let step = 0; step < 16; step++) await planner.button("Undo").first().click();
  await expect(planner.control("cql")).toHaveValue(TWO);
});

test("Back returns to an earlier pick, with the whole file", async ({ planner, page }) => {
  await planner.open("tab=schema");
  await planner.paste("cql", TWO);
  await planner.button("Use these figures").click();
  await planner.button("Use the schema’s settings").click();
  await planner.control("pick").selectOption("b");
  await planner.shows("columns", 4);
  await planner.button("Use these figures").click();
  await page.goBack();
  await page.goBack();
  await planner.shows("columns", 3);
  await expect(planner.control("cql")).toHaveValue(TWO);
});

test("a file that is not text, or is too large, is refused, and the old text stays", async ({ planner, page }) => {
  await planner.open("tab=schema");
  await planner.paste("cql", TWO);
  await planner.paste("sample", rows(3, "kept"));
  const problem = page.locator("[data-problem]");
  await page.getByLabel("Open a file: Sample rows").setInputFiles({ name: "rows.gz", mimeType: "application/gzip", buffer: gzipSync(rows(99, "a")) });
  await expect(problem).toContainText("This is not text. Save it as CSV");
  await page.getByLabel("Open a file: CQL schema").setInputFiles({ name: "all.cql", mimeType: "text/plain", buffer: Buffer.alloc(11e6, " ") });
  await expect(problem).toContainText("the limit is 10 MB");
  await expect(planner.control("sample")).toHaveValue(rows(3, "kept"));
  await expect(planner.control("cql")).toHaveValue(TWO);
});

test("the button waits for the sample that is being read", async ({ planner, page }) => {
  await planner.open("tab=schema");
  await planner.paste("cql", TWO);
  await planner.paste("sample", rows(200, "short"));
  await planner.value("compression");
  await planner.paste("sample", rows(60_000, "x".repeat(400)));
  await planner.button("Use these figures").click();
  await expect(planner.control("row")).toHaveValue(/^42\d/);
  await expect(page.getByText("Read 60,000 rows")).toBeVisible();
});

test("a line far down a long paste is shown, and mended where it stands", async ({ planner, page }) => {
  const table = (_, index) => `CREATE TABLE t${index} (id int PRIMARY KEY, "é😀" ${index === 831 ? "txet" : "text"});`;
  await planner.open("tab=schema");
  await planner.paste("cql", Array.from({ length: 900 }, table).join("\r\n"));
  const line = page.getByLabel("Mend line 832");
  await expect(line).toHaveValue(table(0, 831));
  await line.fill(table(0, 831).replace("txet", "text"));
  await line.press("Enter");
  await expect(page.getByText("Read 900 tables")).toBeVisible();
  await expect(page.locator("[data-problem]")).toHaveCount(0);
});

test.describe("with no offline copy", () => {
  test.use({ serviceWorkers: "block" });

  test("Zstd is fetched only for a sample, and LZ4 is measured without it", async ({ page, context }) => {
    let [asked, isReachable] = [0, false];
    await context.route("**/codecs-*.wasm", (route) => (++asked && isReachable ? route.continue() : route.abort()));
    await page.goto("./#tab=schema");
    await page.locator("[name=cql]").fill(TWO);
    await page.locator("[data-figure=row-bytes]").waitFor();
    expect(asked).toBe(0);
    await page.locator("[name=sample]").fill(rows(200, "first"));
    await expect(page.getByText("Zstd could not be loaded")).toBeVisible();
    isReachable = true;
    await page.locator("[name=sample]").fill(rows(200, "second"));
    await expect(page.getByRole("button", { name: "Use Zstd" })).toBeVisible();
  });
});
