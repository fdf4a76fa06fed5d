import { expect, test } from "./planner.mjs";

const SCHEMA = `CREATE KEYSPACE iot WITH replication = {'class': 'NetworkTopologyStrategy', 'eu': 5, 'us': 5, 'ap': 5};
CREATE TABLE iot.readings (sensor int, at timestamp, note text, PRIMARY KEY (sensor, at)) WITH default_time_to_live = 604800;
CREATE TABLE iot.broken (id int);
CREATE TABLE iot.owners (id uuid PRIMARY KEY, name text);`;
const rows = (count) => Array.from({ length: count }, (_, row) => `${row % 7},${1.8e12 + row * 997},private remark ${row}\n`).join("");

test("a schema is previewed, applied, undone, and travels in the link", async ({ planner, page }) => {
  await planner.open("tab=schema");
  await planner.control("cql").fill(SCHEMA);
  await planner.shows("columns", 3);
  await expect(page.getByText("Line 3, column 25")).toBeVisible();
  await planner.control("column.note.length").fill("1 KB");
  await planner.shows("row-bytes", 1_027, 0.002);
  await expect(planner.control("row")).toHaveValue("400B");
  await planner.button("Use these figures").click();
  await expect(planner.control("row")).toHaveValue(/^102\d/);
  await planner.button("Use the schema’s settings").click();
  for (const [name, text] of [["ttl", "7d"], ["rf", "5"], ["dcs", "3"]]) await expect(planner.control(name)).toHaveValue(text);
  await page.getByRole("status").getByRole("button", { name: "Undo" }).click();
  await expect(planner.control("ttl")).toHaveValue("90d");

  await planner.open(await planner.copyLink());
  await planner.shows("row-bytes", 1_027, 0.002);
  await expect(page.locator("[data-export=cql]")).toContainText("iot.readings");
});

test("a paste is undone", async ({ planner }) => {
  await planner.open("tab=schema");
  await planner.paste("cql", SCHEMA);
  await planner.shows("columns", 3);
  await planner.paste("cql", "CREATE TABLE other (a int PRIMARY KEY)");
  await planner.shows("columns", 1);
  await planner.button("Undo").click();
  await planner.shows("columns", 3);
  await expect(planner.control("cql")).toHaveValue(SCHEMA);
});

test("a table is picked, and typing in the box keeps the caret", async ({ planner, page }) => {
  await planner.open("tab=schema");
  await planner.control("cql").pressSequentially("CREATE TABLE t (a int PRIMARY KEY, b text);", { delay: 10 });
  await planner.shows("columns", 2);
  await expect(planner.control("cql")).toBeFocused();
  await planner.control("cql").fill(SCHEMA);
  await planner.control("pick").selectOption("iot.owners");
  await expect(page.locator("[data-export=cql]")).toContainText("iot.owners");
});

for (const kind of ["paste", "drop"]) {
  test(`a large ${kind} shows an excerpt, and no row reaches the link`, async ({ planner }) => {
    await planner.open("tab=schema");
    await planner.control("cql").fill(SCHEMA);
    await planner.control("sample").evaluate((box, [kind, text]) => {
      const data = new DataTransfer();
      if (kind === "paste") data.setData("text/plain", text);
      else data.items.add(new File([text], "rows.csv"));
      const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      box.dispatchEvent(kind === "paste" ? new ClipboardEvent(kind, options) : new DragEvent(kind, options));
    }, [kind, rows(30_000)]);
    await expect(planner.page.getByText("Read 30,000 rows in 7 partitions")).toBeVisible();
    expect((await planner.control("sample").inputValue()).length).toBeLessThan(2_000);
    await planner.button("Use these figures").click();
    await expect(planner.control("compression")).toHaveValue(/^[12]\.\d+x$/);
    expect(await planner.copyLink()).not.toContain("private");
    await planner.isAccessible();
  });
}

test("the parsers are fetched only when something needs them", async ({ planner, page }) => {
  const fetched = [];
  page.context().on("request", (request) => request.serviceWorker() || fetched.push(request.url()));
  await planner.open();
  expect(fetched.join()).not.toContain("/parsers-");
  await planner.button("Schema").click();
  await expect.poll(() => fetched.join()).toContain("/parsers-");
});
