import { expect, type Page, test } from "@playwright/test";
import { decodeLink } from "../../link/codec.ts";
import { printBytecode } from "./support/listings.ts";
import {
  openAddress,
  openListing,
  openTab,
  operatorsOf,
  sentence,
  slider,
} from "./support/page.ts";

const NESTED = `function nested(start, count) {
  let sum = 0;
  for (let i = start; i < count; i += 2) {
    sum += i;
    for (let j = 0; j < 5; j++) use(j * 3, sum);
  }
  return sum;
}`;

const loops = (page: Page) => page.getByRole("region", { name: /^Loop at/ });
const value = (page: Page, name: RegExp) => page.getByRole("button", { name });
const argument = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
const COUNTER = /^r1 .* linear 2·n \+ a0 if a0 is a safe integer/;

test.beforeEach(async ({ page }) => {
  await openListing(page, printBytecode(NESTED, "nested"));
  await openTab(page, "Loops");
});

test("shows each loop's trip count, and each value's class, formula and conditions", async ({
  page,
}) => {
  await expect(loops(page)).toHaveCount(2);
  await expect(loops(page).first()).toContainText("Trips: max(0, trunc((a1 − a0 + 1) / 2))");
  await expect(loops(page).last()).toContainText("Trips: 5");
  await expect(value(page, COUNTER).first()).toBeVisible();
  await expect(value(page, /^r0 .* polynomial n·\(n − 1\) \+ a0·n if/)).toBeVisible();

  await page.getByRole("button", { name: "ART", exact: true }).click();
  await expect(loops(page).first()).toContainText("((2) * i + (a0)):Exact");
  await expect(loops(page).last()).toContainText("((5) (TC-loop) ((0) < (5)))");
});

test("plots a value for the arguments typed, and a link keeps both", async ({ page }) => {
  await value(page, COUNTER).first().click();
  await expect(page.getByText("No plot: it needs an argument")).toBeVisible();
  await argument(page, "a0").fill("3");
  await argument(page, "a1").fill("10");

  const plot = page.getByRole("img", { name: /^First values: 3, 5, 7, 9, 11,/ });
  await expect(plot.locator("circle")).toHaveCount(12);
  await expect(plot.locator("circle.past")).toHaveCount(8);
  await expect(loops(page).first()).toContainText("= 4");

  const linked = () => decodeLink(new URL(page.url()).hash.slice(1), async () => undefined);
  await expect.poll(async () => (await linked()).scene.loopArguments.a1).toBe("10");
  const reopened = await page.context().newPage();
  await openAddress(reopened, page.url());
  await expect(argument(reopened, "a1")).toHaveValue("10");
  await expect(reopened.getByRole("img", { name: /^First values: 3, 5,/ })).toBeVisible();
});

test("choosing a value marks its cycle in the listing and the graph", async ({ page }) => {
  await openListing(page, printBytecode("function f(i) { while (i < 9) i += 2; }", "f"));
  await openTab(page, "Loops");
  await value(page, /^a0 .* linear/).click();
  await page.getByRole("button", { name: "Show in the graph" }).click();
  await expect(page.locator(".cm-line.selected", { hasText: "AddSmi [2]" })).toHaveCount(1);
  await expect
    .poll(() => operatorsOf(page.locator(".graph-node.selected")))
    .toEqual(["JSAdd", "Phi"]);
});

test("says which condition an argument breaks, and refuses one that is no number", async ({
  page,
}) => {
  await value(page, COUNTER).first().click();
  await argument(page, "a0").fill("0.5");
  await expect(value(page, COUNTER).first()).toContainText("a0 is a safe integer (false here)");
  await expect(page.getByText("these arguments break a condition")).toBeVisible();

  await argument(page, "a0").fill("<b>ten");
  await expect(argument(page, "a0")).toHaveAttribute("aria-invalid", "true");
  await expect(page.getByText("Type a number, true or false.")).toBeVisible();
});

test("the slider replays each component and rule", async ({ page }) => {
  await expect(sentence(page)).toContainText("trip counts for 2 of 2 loops");
  await slider(page).press("Home");
  await expect(sentence(page)).toContainText("The analysis enters the loop");
  await expect(page.locator(".loop-value")).toHaveCount(0);

  await slider(page).press("ArrowRight");
  await expect(sentence(page)).toContainText("is computed outside the loop, so it is invariant");
  await expect(page.locator(".loop-value")).toHaveCount(1);

  await slider(page).press("ArrowRight");
  await expect(sentence(page)).toContainText("closes a component of 2 nodes: r1");
  await expect(page.locator(".loop-found .chip")).toHaveText([/Phi/, /JSAdd/]);

  await slider(page).press("ArrowRight");
  await expect(sentence(page)).toContainText(
    "gains the same amount in each iteration, so it is linear: 2·n + a0",
  );
  await expect(page.locator(".loop-value.changed")).toContainText("2·n + a0");
  await expect(loops(page).first()).not.toContainText("Trips");

  await page.getByRole("button", { name: "Show the result" }).click();
  await expect(loops(page).first()).toContainText("Trips");
});

test("an inner loop that depends on the outer one has a count for each iteration, and a total", async ({
  page,
}) => {
  const source = "function f(n) { for (let i = 0; i < n; i++) for (let j = 0; j < i; j++) g(); }";
  await openListing(page, printBytecode(source, "f"));
  await openTab(page, "Loops");
  await argument(page, "a0").fill("5");
  await expect(loops(page).last()).toContainText("of the loop at 2: 0, 1, 2, 3, 4");
  await expect(loops(page).last()).toContainText("a0·(a0 − 1)/2 = 10");
  await expect(page.locator(".loop-trips").last()).not.toContainText("= 0");

  await argument(page, "a0").fill("0");
  await expect(loops(page).last()).toContainText("not reached in this call");
});

test("a loop is called finite only while the arguments show it", async ({ page }) => {
  const source = "function f(m, d) { for (let i = 0; i < m; i += d) if (g()) break; }";
  await openListing(page, printBytecode(source, "f"));
  await openTab(page, "Loops");
  await expect(loops(page)).toContainText(/cut short by the break at offset \d+/);
  await expect(loops(page)).not.toContainText("finite");
  await argument(page, "a0").fill("9");
  await argument(page, "a1").fill("2");
  await expect(loops(page)).toContainText("entered if 0 < a0, and finite");
  await argument(page, "a1").fill("0");
  await expect(loops(page)).toContainText("may never end, since a condition is false here");
  await expect(loops(page)).not.toContainText("finite");
});

test("a function with no loop says so", async ({ page }) => {
  await openListing(page, "LdaSmi [1]\nReturn");
  await openTab(page, "Loops");
  await expect(page.getByText("so it has no induction variables")).toBeVisible();
});
