// What to buy and when, from the opening page to the printed order.
import { expect, test } from "./planner.mjs";

const TEN_TABLES = `preset=messaging&growth=35%25&horizon=10y&purchase=9000&engine=scylladb&title=${"A long title ".repeat(6)}${[6, 7, 8, 9, 10]
  .map((number) => `&t${number}.table=readings_by_device_${number}&t${number}.rate=${number}k/s&t${number}.row=300B&t${number}.ttl=forever`)
  .join("")}`;

test("seven years of meter readings start with three nodes, and six have a date", async ({ planner, page }) => {
  await planner.open();
  const typed = { rate: "400k every 15 min", row: "133 B", ttl: "7 years" };
  for (const [name, text] of Object.entries(typed)) await planner.control(name).fill(text);
  await planner.shows("nodes", 36);
  await expect(page.locator(".verdict")).toContainText("3 in each will do for the first 90 days");
  await planner.button("Cost").click();
  await planner.shows("nodes-now", 3);
  const csv = String(await planner.download(() => page.locator("#schedule").getByRole("button", { name: /CSV/ }).click()));
  expect(csv.trim().split("\n")).toHaveLength(1 + 12);
  await planner.button("Open the one-page order").click();
  await planner.control("title").fill("Meters <b>2027</b>");
  await expect(page.locator("#order > h2")).toHaveText("Meters <b>2027</b>");
  const link = await page.locator("#order .link a").getAttribute("href");
  await planner.open(`${link.split("#")[1]}&nodes=6`);
  await planner.shows("lasts", 470 * 86_400, 0.001);
});

for (const format of ["A4", "Letter"]) {
  test(`an order of ten tables prints on one ${format} page`, async ({ planner, page }) => {
    await planner.open(`${TEN_TABLES}&view=order`);
    await expect(page.locator("#order-tables tbody tr")).toHaveCount(10);
    const pdf = (await page.pdf({ format })).toString("latin1");
    expect(pdf.match(/\/Type\s*\/Page\b/g)).toHaveLength(1);
    // The width of A4 within its margins.
    await page.setViewportSize({ width: 688, height: 900 });
    await page.emulateMedia({ media: "print" });
    expect(await page.locator(".table").evaluateAll((all) => all.filter((box) => box.scrollWidth > box.clientWidth).length)).toBe(0);
  });
}

test("choosing a shape sizes for it, and a typed price stays", async ({ planner }) => {
  await planner.open("preset=inbox&tab=cost");
  await planner.control("price.node").fill("400");
  await planner.control("shape").selectOption("i4i.2xlarge");
  // 152.4 TB on disks of 1.875 TB at 60% is 135.5 nodes.
  await planner.shows("nodes", 138);
  await expect(planner.control("price.node")).toHaveValue("400");
});
