import { expect, test } from "./planner.mjs";

const B = "rate=10k/s&row=200B&ttl=30d&dcs=2&disk=4TB&hot=0.2/s";
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const header = (page, name) => page.locator("header").getByRole("button", { name });

async function typeOver(control, text) {
  await control.selectText();
  await control.pressSequentially(text);
}

test("typing over the opening page gives the user's own plan", async ({ planner, page }) => {
  await planner.open();
  await expect(page.locator(".field:has([name=grace])")).toContainText("example");
  for (const [name, text] of [["rate", "50,000 every 5 s"], ["row", "200 B"], ["ttl", "30 days"], ["disk", "4 TB"]]) {
    await typeOver(planner.control(name), text);
  }
  await planner.shows("nodes", 12);
  await planner.shows("bucket", 86_400);
  await expect(page.locator("[data-finding=unknown-key]")).toBeVisible();
  await planner.button("Restore them").click();
  await expect(planner.control("hot")).toHaveValue("200/day");
});

test("a workload is described in everyday words", async ({ planner, page }) => {
  await planner.open();
  await planner.button("Describe your workload").click();
  const answers = { "sources write": "400,000 meters", "each write": "every 15 minutes", "numbers in": "12", "each kept": "7 years", "query read": "last 30 days" };
  for (const [question, answer] of Object.entries(answers)) await page.getByLabel(question).pressSequentially(answer);
  await expect(page.locator("#described")).toContainText("2,880 rows");
  await planner.button("Start this plan").click();
  // 444 rows of 132 B a second, for 7 years, 10 days and two windows of 86 days.
  await planner.shows("stored-bytes", 13.9e12, 0.01);
  await planner.shows("nodes", 36);
  await planner.button("Schema").click();
  await expect(page.locator("[data-export=cql]")).toContainText("AND at >= '2027-04-19");
});

test("help shows with the focus, and makes way for typing", async ({ planner, page }) => {
  await planner.open();
  const help = page.getByText("A key is what a query asks for: one user");
  await planner.control("ttl").press("Tab");
  await expect(help).toBeVisible();
  await page.keyboard.type("9/s");
  await expect(help).toBeHidden();
  await planner.button("Help").click();
  await expect(page.locator("#glossary")).toContainText("Time to live");
});

test("Undo and Redo take one typed value at a time", async ({ planner, page }) => {
  await planner.open(`${B}&window=1h`);
  await page.locator("[data-finding=many-windows] button").press("Enter");
  await expect(page.getByRole("group", { name: "Findings" })).toBeFocused();
  for (const [name, text] of [["rate", "20k/s"], ["row", "300B"], ["row", "500B"]]) {
    await typeOver(planner.control(name), text);
    await planner.control(name).blur();
  }
  await header(page, "Undo").click();
  await expect(planner.control("row")).toHaveValue("300B");
  await expect(planner.control("rate")).toHaveValue("20k/s");
  await header(page, "Redo").click();
  await expect(planner.control("row")).toHaveValue("500B");
});

test("a double click applies one fix", async ({ planner, page }) => {
  await planner.open("preset=cars&nodes=12");
  await page.locator("[data-finding] button").first().dblclick({ delay: 60 });
  await expect(page.locator("[data-finding=few-nodes]")).toHaveCount(0);
  await header(page, "Undo").click();
  await planner.shows("nodes", 12);
  await expect(header(page, "Undo")).toBeDisabled();
});

test("a link is not copied while a field cannot be read", async ({ planner, page }) => {
  await planner.open(B);
  await planner.control("ttl").fill("45 dyas");
  await planner.button("Copy link").click();
  await expect(page.getByRole("status")).toContainText("“Retention (TTL)” cannot be read");
  await planner.control("ttl").fill("45 days");
  await expect(page.getByRole("status")).toBeEmpty();
});

test("with no clipboard the link is shown, selected", async ({ planner, page }) => {
  await page.addInitScript(() => delete Navigator.prototype.clipboard);
  await planner.open(B);
  await planner.button("Copy link").click();
  const box = page.getByLabel("To copy");
  await expect(box).toBeFocused();
  expect(await box.evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd))).toMatch(/^http.*#v=2&rate=10k/);
});

test("someone else's link has none of my paste, and Back has it", async ({ planner, page }) => {
  await planner.open(`${B}&tab=schema`);
  await planner.paste("cql", "CREATE TABLE mine (k uuid, at timestamp, secret text, PRIMARY KEY (k, at))");
  await expect(page).toHaveURL(/secret/);
  await page.evaluate(() => (location.hash = "preset=chat&tab=schema"));
  await expect(planner.control("rate")).toHaveValue("1k/s");
  await expect(page.locator("[data-export=cql]")).not.toContainText("secret");
  await expect(planner.control("cql")).toHaveValue("");
  await page.goBack();
  await expect(planner.control("cql")).toHaveValue(/^CREATE TABLE mine \(k uuid/);
});

for (const [name, text, echo] of [["price.engineer", "$180,000", "= $180,000"], ["price.volume", ".1", "= $0.10"]]) {
  test(`a price of ${text} is typed without losing the focus`, async ({ planner, page }) => {
    await planner.open(`${B}&tab=cost`);
    await page.getByText("People, backups, history and prices").click();
    await planner.control(name).click();
    await page.keyboard.type(text, { delay: 120 });
    await expect(page.locator(`.field:has([name="${name}"])`)).toContainText(echo);
  });
}

test("keys on the closed list of examples, and a quick reload, keep the plan", async ({ planner, page }) => {
  await planner.open(B);
  for (const key of ["ArrowDown", "End", "s"]) await planner.control("preset").press(key);
  await planner.control("ttl").fill("45d");
  await page.reload();
  await expect(planner.control("ttl")).toHaveValue("45d");
  await expect(planner.control("rate")).toHaveValue("10k/s");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  async function swipe(page, from, [right, down]) {
    const devtools = await page.context().newCDPSession(page);
    const touch = (type, step) => devtools.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: from.x + right * step, y: from.y + down * step }] });
    await touch("touchStart", 0);
    for (let step = 1; step <= 10; step++) await touch("touchMove", step / 10);
    await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  async function onTheSlider(page) {
    const slider = page.getByLabel("Retention (TTL) slider");
    await slider.evaluate((input) => input.scrollIntoView({ block: "center" }));
    const { x, y, width, height } = await slider.boundingBox();
    return { x: x + 0.8 * width, y: y + height / 2 };
  }

  test("a swipe that starts on a slider scrolls, and leaves the value", async ({ planner, page }) => {
    await planner.open(B);
    const start = await onTheSlider(page);
    const before = await page.evaluate(() => scrollY);
    await swipe(page, start, [3, -200]);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(before + 100);
    await expect(planner.control("ttl")).toHaveValue("30d");
  });

  test("a drag along a slider sets the value", async ({ planner, page }) => {
    await planner.open(B);
    await swipe(page, await onTheSlider(page), [-260, 2]);
    await expect(planner.control("ttl")).toHaveValue(/h$/);
  });

  test("the verdict and the tabs stay in reach, and a badge hides no answer", async ({ planner, page }) => {
    await planner.open(`${B}&bucket=15min`);
    const [answer, badge] = await Promise.all([planner.figure("bucket"), page.getByText("pinned", { exact: true })].map((part) => part.boundingBox()));
    expect(badge.y).toBeGreaterThanOrEqual(answer.y + answer.height);
    await planner.control("disk").scrollIntoViewIfNeeded();
    await expect(page.locator(".verdict")).toBeInViewport({ ratio: 1 });
    await expect(planner.button("Cost")).toBeInViewport({ ratio: 1 });
    await planner.button("Cost").tap();
    await expect(planner.figure("monthly-cost")).toBeInViewport();
  });
});
