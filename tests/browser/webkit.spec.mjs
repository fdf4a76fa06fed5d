// The main journeys in WebKit, Safari's engine, through its own WebDriver.
import { spawn } from "node:child_process";
import { serve } from "../../scripts/serve.mjs";
import { findBrowser } from "../../scripts/browsers.mjs";
import { expect, fixture, test } from "./planner.mjs";

const PORT = 8918;
const PATIENCE = { timeout: 30_000 };

test.describe.configure({ mode: "default", timeout: 120_000 });
test.skip(process.platform !== "linux", "WebKitGTK's driver is for Linux");
let driver, session, server;

async function send(path, body, method = "POST") {
  const response = await fetch(`http://127.0.0.1:${PORT}/session${path}`, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
  return value;
}
const command = (path, body = {}) => send(`/${session}${path}`, body);
const run = (script, ...args) => command("/execute/sync", { script, args });
const text = (selector) => run("return document.querySelector(arguments[0])?.textContent ?? ''", selector);
const says = (selector, words) => expect.poll(() => text(selector), PATIENCE).toContain(words);
const shows = (id, value) => expect.poll(() => run(`return Math.round(document.querySelector("[data-figure=${id}]")?.dataset.value ?? -1)`), PATIENCE).toBe(value ?? -1);
const act = (using, value, deed) => expect(async () => deed(`/element/${Object.values(await command("/element", { using, value }))[0]}`)).toPass(PATIENCE);
const click = (label) => act("xpath", `//button[normalize-space()="${label}"]`, (element) => command(`${element}/click`));
const type = (name, text) => act("css selector", `[name^="${name}"]`, async (element) => {
  await run("const field = document.querySelector(arguments[0]); field.focus(); field.select?.()", `[name^="${name}"]`);
  await command(`${element}/value`, { text });
});

async function open(fragment) {
  await command("/url", { url: "about:blank" });
  await command("/url", { url: `${server.address}#${fragment}` });
  await expect.poll(() => run("return document.documentElement.hasAttribute('data-live')"), PATIENCE).toBe(true);
}

test.beforeAll(async () => {
  server = await serve("dist");
  driver = spawn("xvfb-run", ["--auto-servernum", "--server-args=-screen 0 1600x1200x24", findBrowser("webkit"), `--port=${PORT}`], { detached: true, stdio: "ignore" });
  await expect(async () => (session = (await send("", { capabilities: {} })).sessionId)).toPass(PATIENCE);
  await command("/window/rect", { width: 1440, height: 1000 });
});
test.afterAll(async () => {
  await send(`/${session}`, undefined, "DELETE").finally(() => process.kill(-driver.pid));
  server.close();
});

test("WebKit: every worked case, by editing the fragment", async () => {
  await open("");
  for (const { link, figures } of fixture("worked-cases.json")) {
    await run("location.hash = arguments[0]", link);
    for (const [id, value] of Object.entries(figures)) await shows(id, value);
  }
});

test("WebKit: typing, undo, a schema and a sample, and on to the order", async () => {
  await open("");
  await type("row", "800B");
  await shows("nodes", 276);
  await click("Undo");
  await shows("nodes", 129);
  await click("Schema");
  await type("cql", "CREATE TABLE t (k int PRIMARY KEY, v text)");
  await shows("columns", 2);
  await type("sample", "k,v\uE0071,a");
  await says("#sample-rows", "Read 1 row");
  await click("Cost");
  await shows("nodes-now", 117);
  await click("Open the one-page order");
  await says("#order", "258 nodes");
});

test("WebKit: a running cluster becomes a plan, and a drill is marked", async () => {
  await open("view=cluster");
  await click("Show an example");
  await shows("levels-off", 103 * 86_400);
  await click("Plan with these figures");
  await shows("nodes", 12);
  await open("view=practice&drill=jobs&seed=7");
  await act("css selector", ".ask option[value=no]", (element) => command(`${element}/click`));
  await click("Check");
  await shows("marks", 1);
});

test("WebKit: offline after one visit", async () => {
  await open("");
  await expect.poll(() => run("return Boolean(navigator.serviceWorker.controller)"), PATIENCE).toBe(true);
  server.close();
  await open("preset=chat&tab=schema");
  await says("[data-export=cql]", "CREATE TABLE");
  await open("preset=chat&tab=cost");
  await says("#bill", "A month");
});
