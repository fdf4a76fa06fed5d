// An update under an open tab, from the first release. `make test-update` builds that from git.
import { cpSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { serve } from "../../scripts/serve.mjs";

test("a tab of the first release goes on working, and its link and progress open in this one @update", async ({ page, context }) => {
  const folder = mkdtempSync(join(tmpdir(), "ringsize-"));
  cpSync("target/first-release/dist", folder, { recursive: true });
  const server = await serve(folder);
  await page.goto(`${server.address}#v=1&rate=1k/s&row=1KB&ttl=365d`);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.evaluate(() => localStorage.setItem("ringsize.progress", "1 inbox 7 kept\n"));

  for (const name of readdirSync(folder)) rmSync(join(folder, name));
  cpSync("dist", folder, { recursive: true });
  const later = await context.newPage();
  const isNew = async () => (await later.goto(`${server.address}?${Date.now()}#view=practice`), later.locator("html[data-release]").count());
  await expect.poll(isNew, { timeout: 30_000, intervals: [2_000] }).toBe(1);
  await expect(later.locator("[data-drill=inbox]")).toContainText("9 of 10");

  await page.getByRole("button", { name: "Cost", exact: true }).click();
  await expect(page.locator("[data-figure=monthly-cost]")).toBeVisible();
  await page.reload();
  await expect(page.locator("[data-figure=nodes-now]")).toBeVisible();
  await expect(page.locator("[data-figure=nodes]")).toHaveText("87");
  server.close();
  rmSync(folder, { recursive: true });
});
