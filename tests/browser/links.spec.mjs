import { expect, test } from "./planner.mjs";

test("a copied link opens the same plan", async ({ planner }) => {
  await planner.open("preset=inbox");
  await planner.control("peak").fill("(2M * 20%) / 5s + 1/s");
  await planner.control("ttl").fill("30 days");
  const link = await planner.copyLink();
  expect(link).not.toMatch(/preset|[ ()*+]/);
  await planner.open(link);
  await expect(planner.control("peak")).toHaveValue("(2M * 20%) / 5s + 1/s");
  await planner.shows("nodes", 45);
});

test("a damaged link loads the rest and names the bad value", async ({ planner, page }) => {
  await planner.open("v=1&rate=20k/s&row=500B&ttl=1d&rf=<b>three</b>");
  await expect(planner.control("rf")).toHaveAttribute("aria-invalid", "true");
  await expect(page.getByRole("status")).toContainText("rf=<b>three</b>");
  await planner.shows("nodes", 12);
});

test("Back, Forward and editing the fragment", async ({ planner, page }) => {
  await planner.open("preset=inbox");
  await planner.control("ttl").fill("30d");
  await planner.control("preset").selectOption("chat");
  await planner.shows("nodes", 87);
  await page.goBack();
  await expect(planner.control("ttl")).toHaveValue("30d");
  await planner.shows("nodes", 45);
  await page.goForward();
  await planner.shows("nodes", 87);
  await page.evaluate(() => (location.hash = "preset=inbox&rf=5"));
  await planner.shows("nodes", 215);
});

test("the address follows typing", async ({ planner, page }) => {
  await planner.open();
  await planner.control("rf").fill("5");
  await expect(page).toHaveURL(/&rf=5&/);
  await page.reload();
  await planner.shows("nodes", 215);
});

test("Back to another tab keeps what was typed, after a fix and after a reload", async ({ planner, page }) => {
  await planner.open("rate=1k/s&row=1KB&ttl=30d");
  await planner.button("Cost").click();
  await planner.control("rate").fill("2k/s");
  await planner.button("Failure").click();
  await planner.control("rate").fill("5k/s");
  await planner.control("preset").selectOption("chat");
  await page.reload();
  await page.waitForSelector("[data-live]");
  for (const tab of ["Failure", "Cost", "Overview"]) {
    await page.goBack();
    await expect(planner.button(tab)).toHaveAttribute("aria-current", "page");
    await expect(planner.control("rate")).toHaveValue("5k/s");
  }
  await expect.poll(() => decodeURIComponent(page.url())).toContain("rate=5k/s");
});
