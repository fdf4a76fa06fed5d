// Loading, hosting and updating.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { serve } from "../../scripts/serve.mjs";
import { expect, test } from "./planner.mjs";

/** Holds the page's wasm back until the returned function is called. */
async function holdWasm(page) {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/app-*.wasm", (route) => held.then(() => route.continue()));
  return release;
}

const isKeptOffline = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

test("at most 320 KB loads before the page is live", async ({ planner, page }) => {
  const bodies = [];
  page.on("response", (response) => bodies.push(response.body()));
  await planner.open("preset=chat");
  const bytes = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  expect(bytes).toBeGreaterThan(100e3);
  expect(bytes).toBeLessThanOrEqual(320e3);
});

test("the answers are there before the wasm, and what is typed early is kept", async ({ planner, page }) => {
  const release = await holdWasm(page);
  await page.goto("./", { waitUntil: "domcontentloaded" });
  await expect(planner.figure("nodes")).toHaveText("129");
  await page.getByLabel("Disk per node slider").fill("13");
  await planner.control("ttl").fill("3d");
  await page.keyboard.press("ArrowLeft");
  release();
  await page.waitForSelector("[data-live]");
  await page.keyboard.type("0");
  await expect(planner.control("ttl")).toHaveValue("30d");
  await expect(planner.control("disk")).toHaveValue("5TB");
  await planner.shows("nodes", 24);
});

test("a link never shows the opening page's answers", async ({ planner, page }) => {
  const release = await holdWasm(page);
  await page.goto("./#preset=chat", { waitUntil: "domcontentloaded" });
  await expect(planner.figure("nodes")).toBeHidden();
  release();
  await expect(planner.figure("nodes")).toBeVisible();
  expect(await planner.value("nodes")).toBe(87);
});

test("a browser with no wasm gets a plain message", async ({ page }) => {
  await page.addInitScript(() => delete globalThis.WebAssembly);
  await page.goto("./");
  await expect(page.getByText("Ringsize needs WebAssembly, and this browser")).toBeVisible();
  await expect(page.locator("main")).toBeHidden();
});

test("the policy allows this origin only", async ({ page }) => {
  const other = await serve("dist");
  await page.goto("./");
  const outcome = await page.evaluate((address) => new Promise((resolve) => {
    document.addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
    fetch(address, { mode: "no-cors" }).then(() => resolve("fetched"), () => {});
  }), other.address);
  other.close();
  expect(outcome).toBe("connect-src");
});

test("the packaged site works from anywhere, and offline after one visit", async ({ page }) => {
  const folder = mkdtempSync(join(tmpdir(), "ringsize-"));
  execFileSync("tar", ["-xzf", "ringsize-site.tar.gz", "-C", folder]);
  const server = await serve(folder);
  await page.goto(`${server.address}ringsize/index.html`);
  await isKeptOffline(page);
  server.close();
  rmSync(folder, { recursive: true });
  await page.goto(`${server.address}ringsize/#preset=chat&tab=cost`);
  await expect(page.locator("[data-figure=monthly-cost]")).toBeVisible();
});

test("a new release replaces the old one, and a tab of the old one still works", async ({ page, context }) => {
  const folder = mkdtempSync(join(tmpdir(), "ringsize-"));
  cpSync("dist", folder, { recursive: true });
  const server = await serve(folder);
  await page.goto(server.address);
  await isKeptOffline(page);

  const old = await page.locator("html").getAttribute("data-release");
  for (const name of ["index.html", "service-worker.js"]) {
    const text = readFileSync(join(folder, name), "utf8");
    // The page's script is left alone, since its policy holds its hash.
    writeFileSync(join(folder, name), text.replace(old, "next"));
  }
  const later = await context.newPage();
  const release = async () => (await later.goto(`${server.address}?${Date.now()}`), later.locator("html").getAttribute("data-release"));
  await expect.poll(release, { timeout: 30_000, intervals: [2_000] }).toBe("next");
  for (const tab of [page, later]) {
    await tab.getByRole("button", { name: "Cost", exact: true }).click();
    await expect(tab.locator("[data-figure=monthly-cost]")).toBeVisible();
  }
  server.close();
  rmSync(folder, { recursive: true });
});
