// The graph and the loops following a run, and the graph built from its feedback.

import { expect, test } from "@playwright/test";
import { openAddress, openExample, openTab, panel, script, sentence } from "./support/page.ts";
import { button, node, openRun, outcome, row, stepUntil, typeCall } from "./support/run.ts";

const CHOICE = "function f(a) { let r; if (a > 0) r = a + 1; else r = a * 2; return r; }";
const labels = (page) => page.locator(".graph-tag.value text");
const feedbackSwitch = (page) => page.getByRole("checkbox", { name: "Use the run’s feedback" });
const secondCall = (page) => page.getByRole("textbox", { name: "Second call" });

test("the path taken is lit, with values and the phi's input", async ({ page }) => {
  for (const [call, taken, other, value] of [
    ["f(4)", "JSAdd", "JSMultiply", "5"],
    ["f(-4)", "JSMultiply", "JSAdd", "-8"],
  ]) {
    await openRun(page, CHOICE, call);
    await stepUntil(page, "returns");
    await expect(node(page, taken)).toHaveClass(/ lit/);
    await expect(node(page, other)).toHaveClass(/unlit/);
    const [id] = (await node(page, taken).textContent()).split(" ");
    await expect(node(page, / Phi/).locator(".taken")).toHaveText(id);
    await expect(labels(page)).toContainText([`r = ${value}`]);
  }
});

test("the Graph tab follows, also from a link, until its own steps are taken", async ({ page }) => {
  await openRun(page, CHOICE, "f(4)");
  await stepUntil(page, "4 + 1");
  await openTab(page, "Graph");
  await expect(node(page, "JSAdd")).toHaveClass(/ lit/);
  await expect(page).toHaveURL(/tab=graph/);
  await openAddress(page, page.url());
  await expect(panel(page, "The run")).toContainText("4 + 1 = 5");
  await expect(node(page, "Return")).toHaveClass(/unlit/);
  await button(page, "Step out").click();
  await expect(node(page, "Return")).toHaveClass(/ lit/);

  await button(page, "Last step").click();
  await expect(page.locator(".graph-node.lit, .graph-node.unlit")).toHaveCount(0);
  await openTab(page, "Run");
  await expect(sentence(page)).toContainText("returns 5");
});

test("the Loops tab plots what was seen beside what is predicted for the run's arguments", async ({
  page,
}) => {
  await openRun(
    page,
    "function f(a, n) { let s = 0; for (let i = n; i > 0; i -= 2) s += a[3 * i] | i; return s; }",
    "f([], 7)",
  );
  await openTab(page, "Loops");
  const value = (text) => page.locator(".loop-value").filter({ hasText: text }).first();
  await value(/^r1 i/).getByRole("button").first().click();
  await expect(page.locator(".loop-plot figcaption p")).toHaveText([
    /Predicted 7, 5, 3, 1, −1/,
    /Seen 7, 5, 3, 1, −1$/,
  ]);
  await value(/^r0 s/).getByRole("button").first().click();
  await expect(page.locator(".loop-plot figcaption p")).toHaveText([/Seen 0, 7, 12, 15, 16$/]);
  await value(/^acc.*6\s*[·*]?\s*n/)
    .getByRole("button")
    .first()
    .click();
  await expect(page.locator(".loop-plot figcaption p")).toHaveText([
    /Predicted 21, 15, 9, 3/,
    /Seen 21, 15, 9, 3$/,
  ]);

  await page.locator(".loop-argument input").fill("9");
  await button(page, "Predict for the run’s: a1 = 7").click();
  await expect(page.locator(".loop-argument input")).toHaveValue("");
});

test("one switch builds the graph from the feedback, which follows an edit", async ({ page }) => {
  await openRun(page, CHOICE, "f(4)");
  await expect(node(page, "JSAdd")).toHaveCount(1);
  await feedbackSwitch(page).check();
  await expect(node(page, /SpeculativeSmallIntegerAdd/)).toHaveCount(1);
  await button(page, "Fit").click();
  await expect(node(page, "Deoptimize")).toHaveCount(1);
  await expect(panel(page, "Speculation")).toContainText("does not cover maps or inlining");
  await openTab(page, "Graph");
  await script(page).fill(CHOICE.replace("a + 1", "a + 0.5"));
  await expect(node(page, /SpeculativeNumberAdd/)).toHaveCount(1);
  await feedbackSwitch(page).uncheck();
  await expect(node(page, "JSAdd")).toHaveCount(1);
  await expect(node(page, "Deoptimize")).toHaveCount(0);
});

test("a second call shows the first speculation that it breaks, and its frame state", async ({
  page,
}) => {
  await openRun(page, CHOICE, "f(4)");
  await feedbackSwitch(page).check();
  const verdict = panel(page, "Speculation");
  await typeCall(page, "f(9)", secondCall(page));
  await expect(verdict).toContainText("The second call breaks no speculation in f.");
  await typeCall(page, "f(2147483647)", secondCall(page));
  await expect(verdict).toContainText(
    "overflowed, but SpeculativeSmallIntegerAdd relies on SignedSmall",
  );
  await expect(row(page, "a0", "Speculation")).toHaveText("a0 a2147483647");
  await verdict.getByRole("button", { name: /^step/ }).click();
  await expect(sentence(page)).toContainText("overflowed: SignedSmall becomes Number");
  await verdict.getByRole("button", { name: /SpeculativeSmallIntegerAdd/ }).click();
  await expect(node(page, "SpeculativeSmallIntegerAdd")).toHaveClass(/selected/);

  await expect(page).toHaveURL(/tab=run/);
  await page.waitForTimeout(300);
  await openAddress(page, page.url());
  await expect(node(page, "SpeculativeSmallIntegerAdd")).toHaveClass(/selected/);
  await typeCall(page, "f.missing()");
  await expect(outcome(page)).toContainText("It throws");
  await expect(verdict).toContainText("The run ended before the second call.");
});

for (const [name, says] of [
  ["overflow", /overflowed/],
  ["cold-branch", /had never run/],
] as const) {
  test(`the ${name} example breaks a speculation`, async ({ page }) => {
    await openExample(page, name);
    await expect(panel(page, "Speculation")).toContainText(says);
    await page.keyboard.press("]");
    await expect(
      panel(page, "Notes").getByRole("listitem").nth(1).locator("[aria-current=step]"),
    ).toBeVisible();
  });
}
