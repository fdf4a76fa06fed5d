import { expect, test } from "./planner.mjs";

const STRESS = "Results:\nOp rate : 60,000 op/s [WRITE: 60,000 op/s]\nTotal errors : 0\nTotal operation time : 00:30:00\nEND";

test("the verdict leads to a benchmark, whose result sets the count", async ({ planner, page }) => {
  await planner.open();
  for (const [name, text] of Object.entries({ rate: "100k/s", row: "100 B", ttl: "1 hour" })) await planner.control(name).fill(text);
  // 200,000 writes at the peak, three times over, on 70% of 15,000.
  await planner.shows("nodes", 60);
  await page.locator(".verdict button").click();
  expect(String(await planner.download(() => planner.button("Save the script").click()))).toContain("pub async fn run");
  await planner.control("benchmark").fill("hello");
  await expect(page.locator("[data-problem]")).toContainText("not a benchmark’s result");
  await planner.control("benchmark").fill(STRESS);
  for (const [name, text] of Object.entries({ tested_nodes: "3", tested_rf: "3", tested_vcpus: "16" })) await planner.control(name).fill(text);
  await planner.isAccessible();
  await planner.button("Use these figures").click();
  await planner.shows("nodes", 15);
  await expect(page.locator(".verdict button")).toHaveCount(0);
});
