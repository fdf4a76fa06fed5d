import { expect, fixture, test } from "./planner.mjs";

for (const { name, link, figures } of fixture("worked-cases.json")) {
  test(`worked case: ${name}`, async ({ planner }) => {
    await planner.open(link);
    for (const [id, expected] of Object.entries(figures)) {
      if (expected === null) await expect(planner.figure(id)).toHaveCount(0);
      else await planner.shows(id, expected);
    }
  });
}

test("the inputs, four answers and two charts are on the first screen", async ({ planner, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await planner.open();
  const wanted = ["[name=rate]", "[name=disk]", "[data-figure=nodes]", "[data-chart=buckets] canvas", "[data-chart=disk] canvas"];
  for (const selector of wanted) await expect(page.locator(selector)).toBeInViewport({ ratio: 1 });
});

test("typing in the middle of a value keeps the caret and the last good plan", async ({ planner, page }) => {
  await planner.open("preset=inbox");
  const ttl = planner.control("ttl");
  await ttl.focus();
  await ttl.evaluate((input) => input.setSelectionRange(1, 1));
  await page.keyboard.type("?");
  await expect(ttl).toHaveAttribute("aria-invalid", "true");
  await expect(page.locator(".card").first()).toContainText("stale");
  await planner.shows("nodes", 129);
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("18");
  await expect(ttl).toHaveValue("180d");
  expect(await ttl.evaluate((input) => input.selectionStart)).toBe(2);
  await planner.shows("nodes", 252);
});

test("arrow keys, sliders and data per node all set fields", async ({ planner, page }) => {
  await planner.open();
  await planner.control("ttl").press("ArrowDown");
  await expect(planner.control("ttl")).toHaveValue("60d");
  await page.getByLabel("Row size slider").fill("16");
  await expect(planner.control("row")).toHaveValue("1KB");
  await planner.control("data").fill("3 TB");
  await expect(planner.control("disk")).toHaveValue("5TB");
});

test("presets and fixes can be undone, and the select follows", async ({ planner, page }) => {
  await planner.open();
  await planner.control("preset").selectOption("tracing");
  await planner.shows("nodes", 54);
  await page.locator("[data-finding=long-grace] button").click();
  await planner.shows("nodes", 24);
  await expect(planner.control("preset")).toHaveValue("");
  await page.getByRole("status").getByRole("button", { name: "Undo" }).click();
  await expect(planner.control("preset")).toHaveValue("tracing");
  await page.keyboard.press("Control+z");
  await expect(planner.control("preset")).toHaveValue("inbox");
  await planner.shows("nodes", 129);
});

test("an answer opens into its working, on a slow device too", async ({ planner, page }) => {
  await planner.open();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 12 });
  await planner.button("Why: Nodes per DC").click();
  await expect(page.getByText("15k/s × 400 B ÷ 1x × 98 days")).toBeInViewport({ timeout: 20_000 });
  await planner.button("Why: Bucket width").click();
  await expect(page.locator("#why-bucket")).toBeFocused();
});

test("every chart changes with an edit, and is sharp", async ({ browser, baseURL }) => {
  const page = await browser.newPage({ deviceScaleFactor: 2, baseURL });
  await page.goto("./#preset=feed");
  await page.waitForSelector("[data-live]");
  const canvases = page.locator("canvas");
  await expect.poll(() => canvases.evaluateAll((all) => all.map((canvas) => Math.round(canvas.width / canvas.clientWidth)))).toEqual([2, 2, 2, 2, 2]);
  const pictures = () => canvases.evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));
  const before = await pictures();
  await page.locator("[name=row]").fill("3333B");
  await expect.poll(async () => (await pictures()).filter((picture, index) => picture !== before[index]).length).toBe(5);
});

test("a chart reads out by pointer and by keyboard", async ({ planner, page }) => {
  await planner.open();
  const chart = page.locator("[data-chart=bridge]");
  await chart.locator("canvas").hover({ position: { x: 70, y: 100 } });
  await expect(chart.locator(".readout")).toContainText("Napkin");
  await chart.locator("canvas").press("ArrowRight");
  await expect(chart.locator(".readout")).toContainText("Grace");
});

test("on a phone the answers stay in view while a field is edited", async ({ planner, page }) => {
  await page.setViewportSize({ width: 390, height: 600 });
  await planner.open();
  await planner.control("disk").fill("4TB");
  await expect(page.locator(".strip")).toBeInViewport();
  await expect(page.locator(".strip")).toContainText("66");
});

test("on a phone a link to a tab opens at that tab", async ({ planner, page }) => {
  await page.setViewportSize({ width: 390, height: 700 });
  await planner.open("preset=cars&tab=cost");
  await expect(planner.figure("monthly-cost")).toBeInViewport();
});
