// The main journeys in Firefox. Playwright drives only its own build of it, so these go through WebDriver BiDi.
import puppeteer from "puppeteer-core";
import { findBrowser } from "../../scripts/browsers.mjs";
import { expect, fixture, test } from "./planner.mjs";

test.describe.configure({ mode: "default" });
let firefox, page, faults;

test.beforeAll(async () => (firefox = await puppeteer.launch({ browser: "firefox", executablePath: findBrowser("firefox"), defaultViewport: { width: 1440, height: 900 } })));
test.afterAll(() => firefox.close());
test.beforeEach(async () => {
  [page, faults] = [await firefox.newPage(), []];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
});
test.afterEach(async () => {
  await page.close();
  expect(faults).toEqual([]);
});

async function open(fragment) {
  await page.goto(`${test.info().project.use.baseURL}#${fragment}`);
  await page.waitForSelector("[data-live]");
}
const read = (selector, property) => page.evaluate((selector, property) => document.querySelector(selector)?.[property], selector, property);
const figure = (id) => page.evaluate((id) => Math.round(document.querySelector(`[data-figure=${id}]`)?.dataset.value), id);
const shows = (id, value) => expect.poll(() => figure(id), id).toBe(value);
const click = (text) => page.locator(`button::-p-text(${text})`).click();
async function type(name, text) {
  const control = await page.waitForSelector(`[name^="${name}"]`);
  await control.evaluate((element) => (element.focus(), element.select()));
  await page.keyboard.type(text);
}

test("Firefox: every worked case, by editing the fragment", async () => {
  await open("");
  for (const { link, figures } of fixture("worked-cases.json")) {
    await page.evaluate((link) => (location.hash = link), link);
    for (const [id, value] of Object.entries(figures)) await shows(id, value ?? NaN);
  }
});

test("Firefox: typing, charts, presets, undo and Back", async () => {
  await open("");
  const picture = () => page.$eval("canvas", (canvas) => canvas.toDataURL());
  const before = await picture();
  await type("row", "800B");
  await shows("nodes", 276);
  await expect.poll(picture).not.toBe(before);
  await page.select("[name=preset]", "chat");
  await shows("nodes", 87);
  await click("Undo");
  await shows("nodes", 276);
  await page.evaluate(() => history.back());
  await shows("nodes", 87);
});

test("Firefox: a schema and a sample, failures, cost and ranges", async () => {
  await open("tab=schema");
  await type("cql", "CREATE TABLE t (k int PRIMARY KEY, v text)");
  await shows("columns", 2);
  await type("sample", "k,v\n1,a");
  await expect.poll(() => read("#sample-rows", "textContent")).toContain("Read 1 row");
  await click("Failure");
  await click("Rack 1");
  await expect.poll(() => read("#outage", "textContent")).toContain("Down: 43 nodes");
  await click("Cost");
  await expect.poll(() => read("#bill", "textContent")).toContain("Nodes: $219,300");
  await click("Range");
  await type("rate", "15k to 15k/s");
  // Typing drops the example’s short grace: 106 days of 518.4 GB, three times over, on 1.2 TB.
  await shows("nodes-p95", 138);
});

test("Firefox: a running cluster, and a drill", async () => {
  await open("view=cluster");
  await click("Show an example");
  await shows("levels-off", 103 * 86_400);
  await type("nodetool", "Space used (live): 2 KiB");
  await shows("live-bytes", 2_048);
  await click("Practice");
  await page.locator("[data-drill=sensors]").click();
  await (await page.waitForSelector("[name^=guess_store]")).select("yes");
  await click("Check");
  await expect.poll(() => read(".marks", "textContent")).toContain("Use Cassandra: Yes");
});
