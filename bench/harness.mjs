// What every measurement shares: a served release build, Chromium, and a table of results.
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../scripts/browsers.mjs";
import { serve } from "../scripts/serve.mjs";

/** @typedef {import("@playwright/test").Page} Page */

const server = await serve("dist");
export const address = server.address;
export const browser = await chromium.launch(chromiumOptions);

export async function finish() {
  await browser.close();
  server.close();
}

/** @returns {Promise<Page>} A page with a cold cache. */
export function newPage() {
  return browser.newPage({ viewport: { width: 1440, height: 900 } });
}

/**
 * @param {string} fragment
 * @returns {Promise<Page>}
 */
export async function open(fragment) {
  const page = await newPage();
  await page.goto(`${address}#${fragment}`);
  await page.waitForSelector("[data-live]");
  await page.waitForSelector(".loading", { state: "detached" });
  return page;
}

/**
 * @param {number[]} values
 * @param {number} share
 * @returns {number}
 */
export function quantile(values, share) {
  return values.toSorted((left, right) => left - right)[Math.floor(share * (values.length - 1))];
}

/**
 * @param {string} what
 * @param {number} value
 * @param {string} unit
 * @param {number} [limit]
 */
export function report(what, value, unit, limit) {
  const verdict = limit === undefined ? "" : `limit ${limit}${value <= limit ? "" : "  MISSED"}`;
  console.log(`${what.padEnd(66)}${value.toFixed(value < 100 ? 1 : 0).padStart(8)} ${unit.padEnd(4)}${verdict}`);
}
