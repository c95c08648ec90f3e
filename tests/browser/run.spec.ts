import { expect, test } from "@playwright/test";
import {
  openAddress,
  openExample,
  openListing,
  openTab,
  panel,
  script,
  sentence,
  slider,
} from "./support/page.ts";
import { button, callField, openRun, outcome, row, stepUntil, typeCall } from "./support/run.ts";

const SUM = `function sum(a, n) {
  let s = 0;
  for (let i = 0; i < n; i++)
    s += twice(a[i]);
  return s;
}
function twice(x) {
  return x * 2;
}`;

test("an example's call runs when the tab opens, and another can be typed", async ({ page }) => {
  await openExample(page, "loop-phi");
  await openTab(page, "Run");
  await expect(callField(page)).toHaveValue("sum([3, 1, 4], 3)");
  await expect(outcome(page)).toHaveText("The call gives 16");
  await expect(sentence(page)).toHaveText("Enters sum, with a = [3, 1, 4] and n = 3.");
  await typeCall(page, "sum([5], ");
  await expect(outcome(page)).toContainText("The call does not parse");
  await typeCall(page, "sum([5], 1)");
  await expect(outcome(page)).toHaveText("The call gives 10");
});

test("a step shows values by name, and what changed", async ({ page }) => {
  await openRun(page, SUM, "sum([3, 1, 4], 3)");
  await stepUntil(page, "Add: 6 + 2 = 8");
  await expect(row(page, "acc")).toHaveText("acc8 was 2");
  await expect(row(page, "r1")).toHaveText("r1 i1");
  await expect(panel(page, "Registers").locator(".run-row.changed")).toHaveCount(1);
  await expect(page.locator(".bytecode-editor .current")).toContainText("Add");
  await expect(script(page).locator(".current")).toContainText("s += twice");
});

test("into, over, out and back move through calls, and the panes follow", async ({ page }) => {
  await openRun(page, SUM, "sum([3, 1, 4], 3)");
  await stepUntil(page, "calls twice(3)");
  await button(page, "Step into").click();
  await expect(sentence(page)).toHaveText("Enters twice, with x = 3.");
  await expect(panel(page, "Call stack").getByRole("listitem")).toHaveText([
    /^twice/,
    /^sum.*line 4/,
    /^the call/,
  ]);
  await expect(page.locator(".bytecode-editor")).toContainText("MulSmi");
  await button(page, "Step out").click();
  await expect(sentence(page)).toContainText("twice(3) gives 6");
  await expect(page.locator(".bytecode-editor .current")).toContainText("CallUndefinedReceiver1");
  await page.keyboard.press("R");
  await expect(sentence(page)).toContainText("stores 3");
  await button(page, "Step over").click();
  await expect(sentence(page)).toContainText("twice(3) gives 6");
  await button(page, "Step back").click();
  await expect(sentence(page)).toContainText("Return: returns 6");
});

test("lines show how often they ran, and lead to each time", async ({ page }) => {
  await openRun(page, SUM, "sum([3, 1, 4], 3)");
  await expect(page.locator(".source-section .tally")).toContainText([
    "1×",
    "4×",
    "3×",
    "1×",
    "3×",
  ]);
  const add = page.locator(".bytecode-editor .cm-line").filter({ hasText: /Add r/ });
  const { y } = await add.boundingBox();
  const { x } = await page.locator(".bytecode-editor .offset-gutter").boundingBox();
  await page.mouse.click(x + 4, y + 8);
  await expect(sentence(page)).toContainText("0 + 6 = 6");
  await expect(page.getByText("line runs 3 times")).toBeVisible();
  await expect(button(page, "Previous time this line runs")).toBeDisabled();
  await button(page, "Next time this line runs").click();
  await expect(sentence(page)).toContainText("6 + 2 = 8");
  await page.keyboard.press(".");
  await expect(sentence(page)).toContainText("8 + 8 = 16");
  await expect(button(page, "Next time this line runs")).toBeDisabled();
  await button(page, "Previous time this line runs").click();
  await expect(sentence(page)).toContainText("6 + 2 = 8");
  await page.locator(".source-section .tally").nth(-2).click();
  await expect(row(page, "a0")).toHaveText("a0 x4");
});

test("objects open as they were at the step, and captured variables have names", async ({
  page,
}) => {
  const source = "function f(o) { let n = 1; const g = () => n; o.inner.x = 2; n = 5; return g; }";
  await openRun(page, source, "f({ inner: { x: 1 } })");
  await row(page, "a0").getByRole("button", { expanded: false }).click();
  await row(page, "inner").getByRole("button").click();
  await expect(row(page, "x")).toHaveText("x1");
  await stepUntil(page, "x to 2");
  await expect(row(page, "x")).toHaveText("x2 was 1");
  await button(page, "Step back").click();
  await expect(row(page, "x")).toHaveText("x1");
  await stepUntil(page, "stores 5");
  await expect(panel(page, "Context slots").locator(".changed")).toHaveText(/n5 was 1$/);
});

test("looking runs no getter and no trap", async ({ page }) => {
  const source = `let looks = 0;
    const traps = new Proxy({}, { get: () => { looks++; } });
    function f(o, p) { return looks; }`;
  await openRun(page, source, "f({ get x() { return ++looks; } }, new Proxy({ y: 1 }, traps))");
  for (const place of ["a0", "a1"])
    await row(page, place).getByRole("button", { expanded: false }).click();
  await expect(row(page, "x")).toHaveText("x[Getter]");
  await expect(row(page, "[[Target]]")).toContainText("y: 1");
  await expect(outcome(page)).toHaveText("The call gives 0");
});

test("output and a thrown error appear at their step, as text", async ({ page }) => {
  await openRun(
    page,
    "function f() { print('<b>one</b>'); console.log({ two: 2 }); null.x; }",
    "f()",
  );
  const lines = panel(page, "Output").getByRole("listitem");
  await expect(panel(page, "Output")).toContainText("The first comes at step");
  await expect(lines).toHaveCount(0);
  await panel(page, "Output").getByRole("button", { name: /^step/ }).click();
  await expect(lines).toHaveText(["<b>one</b>"]);
  await expect(sentence(page)).toContainText("print(");
  await outcome(page).getByRole("button").click();
  await expect(lines).toHaveText(["<b>one</b>", "{ two: 2 }", /^Uncaught TypeError/]);
  await expect(sentence(page)).toContainText("throws TypeError");
});

test("the call and the step are in the link, also inside another function", async ({ page }) => {
  await openRun(page, SUM);
  await typeCall(page, "sum([7], 1)");
  await expect(outcome(page)).toHaveText("The call gives 14");
  await stepUntil(page, "7 * 2 = 14");
  const step = await slider(page).inputValue();
  await expect(page).toHaveURL(new RegExp(`tab=run&step=-1\\.${step - 1}&`));
  await expect(page.locator(".bytecode-editor .current")).toContainText("MulSmi");
  await page.waitForTimeout(300);
  await openAddress(page, page.url());
  await expect(callField(page)).toHaveValue("sum([7], 1)");
  await expect(slider(page)).toHaveValue(step);
  await expect(page.locator(".bytecode-editor .current")).toContainText("MulSmi");
});

test("a note on a step stays there while the run goes through other functions", async ({
  page,
}) => {
  await openExample(page, "closure");
  await expect(page.locator(".bytecode-editor")).toContainText("push");
  for (const says of ["stores 4", "log([2, 2, 4])", 'word = "to"']) {
    await page.keyboard.press("]");
    await expect(sentence(page)).toContainText(says);
    await expect(panel(page, "Notes").locator("[aria-current=step]")).toHaveCount(1);
  }
  await expect(page.locator(".note-adrift")).toHaveCount(0);
});

test("an edit runs again, and leaves the caret's function on show", async ({ page }) => {
  await openRun(page, SUM, "sum([3], 1)");
  await expect(outcome(page)).toHaveText("The call gives 6");
  await script(page).getByText("return x").click();
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("00");
  await expect(outcome(page)).toHaveText("The call gives 600");
  await expect(page.locator(".bytecode-editor")).toContainText("[200]");
  await expect(panel(page, "Call stack").getByRole("listitem").first()).toContainText("twice");
});

test("a listing runs on given arguments, and stops at what it lacks", async ({ page }) => {
  await openExample(page, "by-hand");
  await openTab(page, "Run");
  await typeCall(page, "factorial(6)");
  await expect(outcome(page)).toHaveText("The call gives 720");
  await expect(row(page, "a0")).toHaveText("a0 n6");

  await openListing(page, "Parameter count 2\nRegister count 0\nLdar a0\nLdaConstant [0]\nReturn");
  await openTab(page, "Run");
  await expect(outcome(page)).toHaveText("Type a call of f, and press Enter.");
  await typeCall(page, "f(1)");
  await expect(outcome(page)).toContainText(/The run stopped\. .*constant/);
});
