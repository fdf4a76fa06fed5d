import { expect, test } from "./planner.mjs";

const upload = (planner, text) => planner.control("import").setInputFiles({ name: "plan.json", mimeType: "application/json", buffer: Buffer.from(text) });

test("the Schema tab's CQL follows the plan", async ({ planner, page }) => {
  await planner.open("preset=feed&tab=schema");
  await expect(page.locator("[data-export=cql]")).toContainText("default_time_to_live = 7776000");
  await planner.control("ttl").fill("1d");
  await expect(page.locator("[data-export=cql]")).toContainText("default_time_to_live = 86400");
  expect(await planner.export("CQL")).toContain("'compaction_window_unit': 'HOURS'");
});

test("JSON goes out and back in, and a bad file loses nothing", async ({ planner, page }) => {
  await planner.open("preset=chat");
  const exported = await planner.export("JSON");
  expect(JSON.parse(exported).answers.nodes).toBe(87);
  await planner.open();
  await upload(planner, "{ nonsense");
  await expect(page.getByRole("status")).toContainText("not valid JSON");
  await planner.shows("nodes", 129);
  await upload(planner, exported);
  await planner.shows("nodes", 87);
});

test("the design note links back to its plan", async ({ planner }) => {
  await planner.open("preset=inbox&rf=5");
  const note = await planner.export("Design note (Markdown)");
  await planner.open(note.match(/#(v=2.*?)\)/)[1]);
  await planner.shows("nodes", 215);
});

test("a chart is saved as a PNG", async ({ planner }) => {
  await planner.open();
  const image = await planner.download(() => planner.button("Save image: Disk per node over time").click());
  expect([String(image.subarray(1, 4)), image.readUInt32BE(16)]).toEqual(["PNG", 1440]);
});

test("print drops the controls and keeps the answers", async ({ planner, page }) => {
  await planner.open();
  await page.emulateMedia({ media: "print" });
  await expect(planner.button("Copy link")).toBeHidden();
  await expect(planner.figure("nodes")).toBeVisible();
});
