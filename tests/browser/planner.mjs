// Drives the page by its public names. Every test also fails on a console error or a request to another origin.
import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

export { expect };

export const fixture = (name) => JSON.parse(readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8"));

class Planner {
  constructor(page) {
    this.page = page;
  }

  async open(fragment = "") {
    await this.page.goto("about:blank");
    await this.page.goto(fragment ? `./#${fragment}` : "./");
    await this.page.waitForSelector("[data-live]");
  }

  control = (name) => this.page.locator(`[name="${name}"]`);
  figure = (id) => this.page.locator(`[data-figure="${id}"]`);
  button = (name) => this.page.getByRole("button", { name, exact: true });
  value = async (id) => Number(await this.figure(id).getAttribute("data-value"));

  async shows(id, expected, tolerance = 1e-9) {
    await expect.poll(async () => Math.abs((await this.value(id)) / expected - 1), `${id} is ${expected}`).toBeLessThanOrEqual(tolerance);
  }

  /** As a plain input event, which is how a script or an extension fills a box. */
  async paste(name, text) {
    await this.control(name).evaluate((box, text) => {
      box.value = text;
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }, text);
  }

  async download(click) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), click()]);
    return readFileSync(await download.path());
  }

  async export(name) {
    await this.button("Export").click();
    return String(await this.download(() => this.button(name).click()));
  }

  async copyLink() {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.button("Copy link").click();
    await expect(this.page.getByRole("status")).toContainText("Copied");
    return (await this.page.evaluate(() => navigator.clipboard.readText())).split("#")[1];
  }

  async isAccessible() {
    await expect(this.page.locator(".loading")).toHaveCount(0);
    const { violations } = await new AxeBuilder({ page: this.page }).analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
    const ids = await this.page.locator("[id]").evaluateAll((all) => all.map(({ id }) => id));
    expect(ids.filter((id, place) => ids.indexOf(id) !== place), "repeated ids").toEqual([]);
    expect(await this.page.evaluate(() => document.documentElement.scrollWidth - innerWidth), "sideways scroll").toBeLessThanOrEqual(0);
  }
}

export const test = base.extend({
  planner: async ({ page, context, baseURL }, use) => {
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    context.on("request", (request) => {
      if (!request.url().replace(/^blob:/, "").startsWith(new URL(baseURL).origin)) faults.push(request.url());
    });
    await use(new Planner(page));
    expect(faults).toEqual([]);
  },
});
