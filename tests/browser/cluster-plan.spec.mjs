// The Failure, Cost and Range tabs, and two whole jobs through them.
import { expect, test } from "./planner.mjs";

test("taking out racks and DCs changes what succeeds", async ({ planner, page }) => {
  await planner.open("preset=inbox&tab=failure");
  const first = page.getByRole("row", { name: /^DC 1/ });
  await planner.button("DC 1, rack 1").click();
  await expect(first).toContainText("SucceedSucceed");
  await planner.button("DC 1, rack 2, node 1").click();
  await expect(first).toContainText("Fail for some keys");
  await planner.open(await planner.copyLink());
  await expect(first).toContainText("Fail for some keys");
  await planner.button("Bring all back").click();
  await planner.control("write_level").selectOption("quorum");
  await expect(page.locator("[data-finding=fragile-levels]")).toContainText("another DC down");
});

test("two clicks on racks before either is answered take out both", async ({ planner, page }) => {
  await planner.open("preset=inbox&tab=failure");
  await planner.button("DC 1, rack 1").waitFor();
  await page.getByRole("button", { name: /^DC 1, rack [12]$/ }).evaluateAll((racks) => racks.forEach((rack) => rack.click()));
  expect(await planner.copyLink()).toContain("down=1.1,1.2");
});

test("a shape is adopted against a baseline, and both travel in the link", async ({ planner, page }) => {
  await planner.open("preset=inbox&tab=cost");
  const before = await planner.value("monthly-cost");
  await planner.button("Hold as baseline").click();
  await page.locator("#shapes").getByRole("button", { name: "Use i3en.2xlarge" }).click();
  await planner.shows("nodes", 51);
  await planner.open(await planner.copyLink());
  await expect(page.locator(".card").last()).toContainText("−78, was 129");
  // Only the nodes' line differs: 102 at $0.904 an hour, for 258 at $850 a month.
  await planner.shows("monthly-cost", before - 258 * 850 + 102 * 0.904 * 730);
});

test("a range gives a spread, and the same one each time", async ({ planner, page }) => {
  await planner.open("preset=inbox&tab=range");
  await expect(page.locator("#spread")).toContainText("No input is a range yet");
  await planner.control("rate").fill("10k to 30k/s");
  await planner.shows("nodes-p95", 255, 0.03);
  await planner.shows("samples", 10_000);
  const spread = () => Promise.all(["nodes-p5", "nodes-p50", "nodes-p95"].map(planner.value));
  const first = await spread();
  await planner.open(await planner.copyLink());
  expect(await spread()).toEqual(first);
});

test("connected cars, from the question's words to a hot tier", async ({ planner, page }) => {
  await planner.open("rate=1&row=1&ttl=1d");
  const typed = { peak: "2 million x 20% / 5s", rate: "40k/s", row: "300 B", ttl: "395 days", hot: "every 5 s" };
  for (const [name, text] of Object.entries(typed)) await planner.control(name).fill(text);
  await planner.shows("partition-bytes", 5_184_000);
  await planner.shows("window", 14 * 86_400);
  await planner.shows("napkin-nodes", 1_024);
  await page.locator("[data-finding=history] button").click();
  await planner.shows("nodes", 111);
  await page.getByText("Queries and growth").click();
  await planner.control("reads").fill("2k/s");
  await planner.control("span").fill("24 hours");
  await planner.button("Cost").click();
  await expect(page.locator("#bill")).toContainText("History: $7,401");
});

test("chat, for which no single bucket works", async ({ planner, page }) => {
  await planner.open("rate=1&row=1KB&ttl=forever");
  await planner.control("rate").fill("5M x 2/day + 100k x 200/day + 5 x 100/s");
  await planner.control("hot").fill("100/s");
  await page.getByText("Queries and growth").click();
  await planner.control("typical").fill("2 messages a day");
  await expect(page.locator("[data-finding=two-schemes]")).toContainText("36,000 reads");
  await planner.button("Schema").click();
  await expect(page.locator("[data-export=cql]")).toContainText("up to 322 rows a day");
});
