import { expect, fixture, test } from "./planner.mjs";

const rows = (page) => page.getByRole("group", { name: "Tables" }).locator(".rows button");

/** Tables of 1 TB each that never change. */
const fixedTables = (count) =>
  Array.from({ length: count }, (_, index) => "kind=state&holds=1TB".replace(/(^|&)/g, `$1t${index + 1}.`)).join("&");

test("every worked application, through its link", async ({ planner }) => {
  for (const { link, stored, nodes } of fixture("applications.json")) {
    await planner.open(link);
    await planner.shows("stored-bytes", stored, 0.005);
    await planner.shows("nodes", nodes);
  }
});

test("tables of three kinds are added, named, copied, removed and sent", async ({ planner, page }) => {
  const fill = async (settings) => {
    for (const [name, text] of Object.entries(settings)) await planner.control(name).fill(text);
  };
  // 1,000 rows of 1 KB a second, for 30 days, a day's grace and two windows of a day: 2.8512 TB.
  await planner.open("rate=1k/s&row=1KB&ttl=30d&window=1d&grace=1d&compression=1x");
  await expect(rows(page)).toHaveCount(0);
  await planner.shows("stored-bytes", 2.8512e12);

  await planner.button("Add a table").click();
  await expect(planner.control("t2.table")).toBeFocused();
  await planner.control("t2.kind").selectOption("state");
  await fill({ "t2.table": "archive", "t2.holds": "10TB", "t2.rate": "0" });
  await planner.shows("stored-bytes", 12.8512e12);

  await planner.button("Copy table").click();
  await planner.shows("stored-bytes", 22.8512e12);
  await planner.button("Add a table").click();
  await planner.control("t4.kind").selectOption("lookup");
  await fill({ "t4.table": "by_id", "t4.rate": "1x", "t4.row": "100B", "t4.ttl": "30d" });
  await expect(rows(page)).toHaveCount(4);
  await expect(rows(page).nth(1)).toHaveAccessibleName(/^archive: 43% of the disk, 0% of the requests/);

  const whole = await planner.value("stored-bytes");
  await rows(page).nth(1).click();
  await planner.button("Remove").click();
  await planner.shows("stored-bytes", whole - 10e12);
  await page.getByRole("button", { name: "Undo" }).first().click();
  await planner.shows("stored-bytes", whole);

  const list = await rows(page).allTextContents();
  await planner.open(await planner.copyLink());
  await planner.shows("stored-bytes", whole);
  expect(await rows(page).allTextContents()).toEqual(list);
});

test("200 tables survive a link, and one more is refused", async ({ planner, page }) => {
  await planner.open(fixedTables(200));
  await planner.open(await planner.copyLink());
  await planner.shows("stored-bytes", 200e12);
  await planner.button("Add a table").click();
  await expect(page.locator(".notices")).toContainText("at most 200 tables");
  await expect(rows(page)).toHaveCount(200);
});

test("a bad value in one table leaves the others whole", async ({ planner, page }) => {
  await planner.open("preset=messaging");
  const nodes = await planner.value("nodes");
  await rows(page).nth(2).click();
  await planner.control("t3.row").fill("large");
  await rows(page).nth(3).click();
  await expect(rows(page).nth(2)).toHaveAccessibleName(/needs mending/);
  await expect(planner.control("t4.row")).toHaveValue("60B");
  await planner.shows("nodes", nodes);
});

test("a plan that outgrows a link is offered as JSON", async ({ planner }) => {
  const columns = Array.from({ length: 1000 }, (_, index) => `column_number_${index} int`).join(", ");
  await planner.open(`${fixedTables(2)}&cql=CREATE TABLE t (id uuid PRIMARY KEY, ${columns})`);
  for (let copies = 0; copies < 11; copies++) await planner.button("Copy table").click();
  await planner.button("Copy link").click();
  const exported = JSON.parse(await planner.download(() => planner.button("Export JSON").click()));
  expect(JSON.stringify(exported.inputs).match(/CREATE TABLE/g)).toHaveLength(12);
});
