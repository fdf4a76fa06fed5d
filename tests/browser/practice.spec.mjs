import { expect, test } from "./planner.mjs";

/** Answers the question that has the focus, by keyboard. */
async function answer(page, question, text) {
  const field = page.getByLabel(question);
  await expect(field).toBeFocused();
  await expect(field).toBeInViewport();
  await page.keyboard.type(text);
  if (await field.evaluate((element) => element.tagName === "SELECT")) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
}

/** The sensors drill, by head arithmetic on the prompt's numbers, with RF forgotten. */
async function sensors(page) {
  const prompt = await page.getByText("A manufacturer has").textContent();
  const [, count, million, period, days] = prompt.match(/has ([\d,.]+)( million)? sensors.*every (\d+) seconds.*back (\d+) days/);
  const rate = (Number(count.replaceAll(",", "")) * (million ? 1e6 : 1)) / period;
  const [forDisk, forWrites] = [(rate * 1e5 * 100 * days) / 1.2e12, (rate * 3) / 15e3];
  await answer(page, "right store", "Y");
  await answer(page, "Which queries", await page.getByRole("row", { name: "One sensor" }).locator("td").first().textContent());
  await answer(page, "partition key", "sensor_id, bucket");
  await answer(page, "order the rows", "read_at");
  await answer(page, "How large is a row", "100 B");
  await answer(page, "disk", "2 TB");
  await answer(page, "Step 1", `${count}${million ?? ""} / ${period}s`);
  await answer(page, "Step 2", `${Math.round(rate)} x 100k x 100 B`);
  await answer(page, "Step 3", `${Math.round(rate)} x 100k x 100 B x ${days}`);
  await answer(page, "Step 4", `100k / ${period} x 100 B`);
  await answer(page, "Step 5", "1 day");
  await answer(page, "Step 6", "1");
  await answer(page, "Step 7", `${days} days / 25`);
  await answer(page, "Step 8", String(Math.ceil(Math.max(forDisk, forWrites, 3))));
  await answer(page, "Step 9", Math.max(forDisk, forWrites) < 3 ? "N" : forDisk > forWrites ? "D" : "W");
}

test("a whole drill by keyboard, on a phone", async ({ planner, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await planner.open("view=practice&drill=sensors&seed=7");
  await sensors(page);
  await planner.shows("marks", 11);
  await expect(page.locator("[data-severity=Missed]")).toContainText("forgetting RF");
  await answer(page, "Traffic grows tenfold", "The t");
  await expect(page.getByRole("group", { name: "Ten times the traffic: before and after" })).toBeVisible();
  await expect(page.locator("#thirty-seconds")).toContainText("I partition readings by sensor_id");
  await planner.isAccessible();

  await planner.open("view=practice");
  await expect(page.locator("#progress")).toContainText("data kept in one DC (1)");
  await planner.button("Reset progress").click();
  await expect(page.locator("#progress")).toHaveCount(0);
  await page.getByRole("status").getByRole("button", { name: "Undo" }).click();
  await expect(page.locator("#progress")).toBeVisible();
});

test("a link reproduces a drill, and bad text is asked for again", async ({ planner, page }) => {
  await planner.open("view=practice");
  await expect(page.locator("[data-drill]")).toHaveCount(19);
  await page.locator("[data-drill=inbox]").click();
  const prompt = await page.getByText("Design the inbox").textContent();
  await planner.open(await planner.copyLink());
  await expect(page.getByText(prompt)).toBeVisible();
  for (const [question, text] of [["right store", "Y"], ["Which queries", "1"], ["partition key", "user_id"], ["order the rows", "sent_at"]]) await answer(page, question, text);
  await expect(page.locator("#estimate")).toContainText("one would replace the other");
  await page.reload();
  await answer(page, "How high is the peak", "lots");
  await expect(page.getByLabel("How high is the peak")).toHaveAttribute("aria-invalid", "true");
  for (const next of ["How large is a row", "disk", "Step 1"]) {
    await planner.button("Use a usual value").click();
    await expect(page.getByLabel(next)).toBeFocused();
  }
  await planner.button("Hint").click();
  await expect(page.getByText("Hint: Events a day")).toBeVisible();
  await planner.button("Start a timer").click();
  await expect(page.getByRole("timer")).toHaveText("0:01");
});

test.describe("by touch", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 740 } });

  test("a whole drill about state", async ({ planner, page }) => {
    await planner.open("view=practice&drill=likes&seed=3");
    const check = () => planner.button("Check").tap();
    await page.getByLabel("right store").selectOption("yes");
    await check();
    for (const name of ["1", "post_id"]) {
      await planner.button(name).tap();
      await expect(page.locator(".ask input")).toHaveValue(name);
      await check();
    }
    await page.getByLabel("order the rows").waitFor();
    await check();
    await planner.button("Use a usual value").tap();
    for (const step of [1, 2, 3, 4]) {
      await page.getByLabel(`Step ${step}`).fill("1000");
      await check();
    }
    await page.getByLabel("Step 5").selectOption("writes");
    await check();
    await expect(page.locator("#model-cql")).toContainText("likes counter");
    await expect(page.locator("[data-severity=Good]").nth(2)).toContainText("((post_id))");
    await planner.isAccessible();
  });
});

test("it works when storage is blocked", async ({ planner, page }) => {
  await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get() { throw new DOMException("blocked", "SecurityError"); } }));
  await planner.open("view=practice&drill=sensors&seed=8");
  await sensors(page);
  await planner.shows("marks", 11);
  await planner.button("All drills").first().click();
  await expect(page.locator("#progress")).toContainText("1 drill finished");
});

test("the sheet prints on one page", async ({ planner, page }) => {
  await planner.open("view=practice&drill=sheet");
  await expect(page.locator("#formulas")).toContainText("retention + grace period + 2 × window");
  for (const format of ["A4", "Letter"]) expect(String(await page.pdf({ format }))).toMatch(/\/Count 1\b/);
});
