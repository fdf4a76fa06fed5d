import { readFileSync } from "node:fs";
import { expect, test } from "./planner.mjs";

const SHOP = readFileSync(new URL("../fixtures/schemas/shop.cql", import.meta.url), "utf8");

test("from the opening page, a schema becomes a plan that its grid completes", async ({ planner, page }) => {
  await planner.open();
  await planner.button("Schema").click();
  await planner.control("cql").fill(SHOP);
  for (const name of ["profiles", "payments", "order_lines", "plays"]) await page.getByRole("checkbox", { name: `shop.${name}` }).uncheck();
  await expect(page.getByText("Make a plan of 2 tables")).toBeVisible();
  await planner.isAccessible();
  await planner.button("Plan these tables").click();

  const row = (name) => page.locator("#grid tr", { has: planner.button(name) });
  await row("sessions").getByLabel("Write rate").fill("0");
  await row("sessions").getByLabel("Rows held").fill("1");
  await row("clicks").getByLabel("Write rate").clear();
  await row("clicks").getByLabel("Write rate").pressSequentially("20k/s");
  await row("clicks").getByLabel("Retention").fill("5d");
  await row("clicks").getByLabel("url").pressSequentially("1KB");
  await expect(row("clicks").getByLabel("url")).toBeFocused();
  await expect(page.locator("#grid")).toContainText("Every table has your own rate");
  // Under STCS, 20,000 rows of about 1,033 B a second stay for 4.2 x (5 + 10) days.
  await planner.shows("stored-bytes", 20e3 * 1_033 * 63 * 86_400, 0.005);
  await planner.isAccessible();

  const nodes = await planner.value("nodes");
  await planner.open(await planner.copyLink());
  await planner.shows("nodes", nodes);
  await expect(page.locator("[data-export=cql]")).toContainText("'scaling_parameters': 'L10'");
});

for (const [scheme, width] of [["dark", 1280], ["light", 360]]) {
  test(`a whole plan and its proposals are accessible in ${scheme} at ${width} px`, async ({ planner, page }) => {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme: scheme });
    await planner.open("tab=schema");
    await planner.control("cql").fill(SHOP);
    await expect(planner.button("Accept all")).toBeEnabled();
    await planner.isAccessible();
    await planner.button("Plan these tables").click();
    await expect(page.locator("#grid")).toBeVisible();
    await planner.isAccessible();
  });
}
