// Downloads that stall or come broken, and a worker that crashes. These log errors, so they do without the planner fixture.
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { serve } from "../../scripts/serve.mjs";

const tryAgain = (page) => page.getByRole("button", { name: "Try again" });
const cql = (page) => page.locator("[data-export=cql]");

for (const [what, spoil] of [["half a file", (file) => file.subarray(0, file.length / 2)], ["the host's fallback page", () => "<!doctype html><p>Not found"]]) {
  test(`${what} is not kept offline, and a reload recovers`, async ({ page }) => {
    const folder = mkdtempSync(join(tmpdir(), "ringsize-"));
    cpSync("dist", folder, { recursive: true });
    const path = join(folder, readdirSync(folder).find((name) => /^parsers.*wasm$/.test(name)));
    const [whole, server] = [readFileSync(path), await serve(folder)];
    writeFileSync(path, spoil(whole));
    const installing = page.context().waitForEvent("serviceworker");
    await page.goto(`${server.address}#preset=chat&tab=schema`);
    await expect(tryAgain(page)).toBeVisible({ timeout: 20_000 });
    await installing;
    await expect.poll(() => page.evaluate(async () => Boolean((await navigator.serviceWorker.getRegistration())?.installing))).toBe(false);

    writeFileSync(path, whole);
    await page.reload();
    await expect(cql(page)).toBeVisible();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    server.close();
    await page.reload();
    await expect(cql(page)).toBeVisible();
    rmSync(folder, { recursive: true });
  });
}

test.describe(() => {
  test.use({ serviceWorkers: "block" });

  test("a download that stalls ends in a message, for a tab and for an export, and can be tried again", async ({ page }) => {
    await page.route("**/parsers-*.wasm", () => {});
    await page.goto("./#preset=chat&tab=schema", { waitUntil: "commit" });
    await page.waitForSelector("[data-live]");
    await page.getByRole("button", { name: "Export", exact: true }).click();
    await page.getByRole("button", { name: "JSON", exact: true }).click();
    await expect(page.getByRole("status")).toContainText("could not be loaded", { timeout: 20_000 });
    await page.unroute("**/parsers-*.wasm");
    await tryAgain(page).click();
    await expect(cql(page)).toBeVisible();
  });

  test("a worker that crashes is started again, with what was pasted", async ({ page }) => {
    const starting = page.waitForEvent("worker");
    await page.goto("./#preset=chat&tab=schema");
    await page.locator("[name=cql]").fill("CREATE TABLE kept (k int PRIMARY KEY, v text);");
    await expect(cql(page)).toContainText("kept");
    await page.locator("[name=sample]").fill("k,v\n1,a");
    await expect(page.locator("#sample-rows")).toContainText("Read 1 row");
    await (await starting).evaluate("wasm_bindgen.answer = () => { throw new WebAssembly.RuntimeError('unreachable'); }");
    await page.locator("[name=rate]").fill("2k/s");
    await tryAgain(page).click();
    await expect(page.locator("#sample-rows")).toContainText("Read 1 row");
  });
});
