import { expect, test } from "./planner.mjs";

const DAY = 86_400;
const GIB = 2 ** 30;

/** Twelve nodes of 1.2 TB on average, the first with a tenth more, as they were so many days ago. */
function status(daysAgo) {
  const load = (node) => ([1_320e9, 1_080e9][node] ?? 1_200e9) - 4e9 * daysAgo;
  const row = (_, node) => `UN  192.0.2.${node + 1}  ${(load(node) / GIB).toFixed(2)} GiB  16  25.0%  ${"abcdef012345"[node].repeat(8)}-0000-4000-8000-000000000000  rack${node % 3}\n`;
  return `Datacenter: secret-east\n--  Address  Load  Tokens  Owns (effective)  Host ID  Rack\n${Array.from({ length: 12 }, row).join("")}`;
}
const STATS = "Keyspace: secret\n\tTable: events\n\tSpace used (live): 1200000000000\n\tSpace used by snapshots (total): 100000000000\n";

test("twelve nodes filling up, from two pastes to a plan", async ({ planner, page }) => {
  await planner.open();
  await planner.button("Running cluster").click();
  await planner.control("nodetool").fill(status(0) + STATS);
  await planner.shows("node-count", 12);
  await planner.shows("load-bytes", 14.4e12, 1e-4);
  await planner.shows("live-bytes", 1.2e12);
  await expect(planner.figure("max-partition-bytes")).toHaveCount(0);
  await page.getByText("An earlier paste").click();
  await planner.control("nodetool_earlier").fill(status(10));
  await planner.control("cluster_apart").fill("10 days");
  await expect(page.getByText("Each node grew by 4 GB/day")).toBeVisible();
  await planner.button("Use these figures").click();
  const typed = { cluster_disk: "2 TB", cluster_ttl: "365 days", cluster_age: "300 days", cluster_window: "14 days" };
  for (const [name, text] of Object.entries(typed)) await planner.control(name).fill(text);
  await planner.shows("no-room", 86.4 * DAY, 0.002);
  await planner.shows("levels-off", 103 * DAY);
  await expect(page.locator("#fixes tbody tr").first()).toContainText("Clear snapshots");
  await expect(page.locator("#fixes")).toContainText("Grow to 18 nodes");
  await planner.isAccessible();
  expect(await planner.export("Design note (Markdown)")).toContain("in 87 days");

  const link = await planner.copyLink();
  expect(link).not.toMatch(/secret|192\.0|aaaaaaaa/);
  await planner.open(link);
  await planner.shows("no-room", 86.4 * DAY, 0.002);
  await expect(page.locator("[data-verdict=act][data-advice=snapshots]")).toBeVisible();
  await planner.button("Plan with these figures").click();
  await planner.shows("nodes", 12);
  // 1,773 GB and a kept snapshot of 1,320, on nodes that may hold 1,200.
  await expect(page.locator("[data-finding=few-nodes]")).toContainText("The plan needs 33");
});

test("other text is refused with what was expected", async ({ planner, page }) => {
  await planner.open("view=cluster");
  await planner.control("nodetool").fill("hello");
  await expect(page.getByText("Expected nodetool status")).toBeVisible();
  await expect(planner.control("nodetool")).toHaveAttribute("aria-invalid", "true");
});

test("on a phone, a link opens on the verdict", async ({ planner, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await planner.open("view=cluster&cluster_nodes=3&cluster_disk=4TB&cluster_load=2.5TB&cluster.2.table=1TB");
  await expect(page.locator("[data-verdict=act]")).toBeInViewport({ ratio: 1 });
  await page.getByText("The figures of Table 2").click();
  await planner.control("cluster.2.table_growth").fill("10 GB a day");
  await planner.shows("no-room", 110 * DAY, 0.001);
  await planner.isAccessible();
});
