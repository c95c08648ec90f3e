/** JavaScript and TypeScript, compiled in the page. */

import { readFileSync } from "node:fs";
import module from "node:module";
import { expect, type Page } from "@playwright/test";
import { outputOf } from "../../scripts/examples/node.ts";
import { drop } from "./support/files.ts";
import { printBytecode, SUM } from "./support/listings.ts";
import {
  button,
  currentLine,
  editor,
  functionName,
  goToStep,
  offsetsBeside,
  openAddress,
  openSource,
  openTab,
  panel,
  paste,
  placeCaret,
  replaceText,
  script,
  search,
  sentence,
  slider,
  startWriting,
} from "./support/page.ts";
import { outcome, typeCall } from "./support/run.ts";
import { test } from "./support/static-host.ts";

const TEN_LINES = `function tally(items, limit) {
  let total = 0;
  const add = (item) => { total += item.price * item.count; };
  for (let i = 0; i < limit; i++) {
    try {
      add(items[i]);
    } catch (error) { return -1; }
  }
  return total;
}`;

const SEVERAL = `function first(a) {
  const twice = (b) => {
    return b * 2;
  };
  return twice(a);
}
first.prototype.walk = function () {
  return -this.x;
};`;

const RELEASE = process.versions.v8.split(".", 2).join(".");

const version = (page: Page) => page.getByRole("combobox", { name: "V8 version" });
const rows = (page: Page) => page.getByRole("dialog").getByRole("option");

test("on a plain file host, a function is typed, stepped through, shared and edited on", async ({
  page,
  browser,
  staticSite,
}) => {
  test.slow();
  await openAddress(page, staticSite);
  await startWriting(page);
  await page.keyboard.type(TEN_LINES.replace(/^ +/gm, ""));
  await expect(functionName(page)).toHaveText("tally");
  for (const mnemonic of ["CreateClosure", "CreateCatchContext"])
    await expect(editor(page).getByText(mnemonic)).toBeAttached();
  await page.keyboard.press("Escape");

  for (const tab of await page.getByRole("tab").allTextContents()) {
    await openTab(page, tab);
    if (tab === "Run") {
      await typeCall(page, "tally([{ price: 2, count: 3 }], 1)");
      await expect(outcome(page)).toContainText("6");
    }
    await expect(slider(page)).toBeEnabled();
    await goToStep(page, 1);
    await slider(page).press("ArrowRight");
    await expect(slider(page), tab).toHaveValue("2");
    await expect(sentence(page), tab).not.toBeEmpty();
    const first = await sentence(page).innerText();
    await slider(page).press("End");
    await expect(sentence(page), tab).not.toHaveText(first);
    // A run leads the page into other functions.
    if (tab === "Run") await placeCaret(script(page), "return total");
    await expect(functionName(page), tab).toHaveText("tally");
  }

  await openTab(page, "Graph");
  await goToStep(page, 1);
  await expect(editor(page)).not.toContainText("WithCells");
  await version(page).selectOption("14.6");
  await expect(editor(page)).toContainText("CreateFunctionContextWithCells");

  await button(page, "Share").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  expect(link.length).toBeLessThan(500);
  const elsewhere = await browser.newPage();
  await openAddress(elsewhere, link);
  await expect(version(elsewhere)).toHaveValue("14.6");
  await expect(script(elsewhere)).toHaveText(await script(page).textContent());
  await replaceText(script(elsewhere), "let total = 0", "let total = 77");
  await expect(editor(elsewhere)).toContainText("LdaSmi [77]");
  await elsewhere.close();
});

test("the function shown is the one at the caret", async ({ page }) => {
  await openSource(page, SEVERAL);
  await script(page).getByText("2", { exact: true }).click();
  await expect(functionName(page)).toHaveText("twice");
  await replaceText(script(page), "b * 2", "b * 9");
  await expect(editor(page)).toContainText("MulSmi [9]");

  // A function that is added before it does not take its place.
  await placeCaret(script(page), "return -this");
  await expect(functionName(page)).toHaveText("first.walk");
  await page.keyboard.insertText("[].map(() => 1); ");
  await expect(editor(page)).toContainText("CreateClosure");
  await expect(functionName(page)).toHaveText("first.walk");

  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.press("Delete");
  await page.keyboard.type("function fresh(x) { return ~x; }\n");
  await expect(functionName(page)).toHaveText("fresh");
  await expect(editor(page)).toContainText("BitwiseNot");
});

test("the picker finds inferred names and lines, and takes the caret along", async ({ page }) => {
  await openAddress(page, "./");
  await drop(page, "app.js", SEVERAL);
  for (const [query, found] of [
    [":3", "twice"],
    ["3", "twice"],
    ["5", "first"],
    ["walk", "first.walk"],
  ]) {
    await search(page).fill(query);
    await expect(rows(page).locator("code")).toHaveText([found]);
  }
  await search(page).press("Enter");
  await expect(editor(page)).toContainText("Negate");
  await page.keyboard.press("i");
  await page.keyboard.type("async ");
  await expect(script(page)).toContainText("walk = async function");
});

test("pasted text is taken for what it is, wherever it lands", async ({ page }) => {
  await openAddress(page, "./");
  await script(page).click();
  await paste(page, printBytecode(SUM, "sumTwice"));
  await expect(functionName(page)).toHaveText("sumTwice");
  await expect(script(page)).toBeHidden();
  await expect(editor(page)).toBeFocused();

  await paste(page, "const half = (x: number): number => x / 2;");
  await expect(editor(page)).toContainText("DivSmi");
  await expect(page.getByRole("combobox", { name: "Language" })).toHaveValue("true");
  await expect(script(page)).toBeFocused();

  await page.keyboard.press("Escape");
  await paste(page, "typeof window");
  await expect(editor(page)).toContainText("LdaGlobalInsideTypeof");
});

for (const [what, box] of [
  ["JavaScript", script],
  ["bytecode", editor],
]) {
  test(`new ${what} has the focus, Tab indents, and Escape leaves`, async ({ page }) => {
    await openAddress(page, "./");
    await startWriting(page, what);
    await page.keyboard.type("// steps");
    await page.keyboard.press("Tab");
    expect(await box(page).textContent()).toBe("  // steps");
    await page.keyboard.press("Escape");
    await page.keyboard.press("?");
    await expect(page.getByRole("dialog", { name: "Help" })).toBeVisible();
  });
}

test("the kind of file is shown, and can be changed", async ({ page }) => {
  const kind = page.getByRole("combobox", { name: "Kind of file" });
  await openSource(page, "function read() { return shared; }\nvar shared = 1;");
  await expect(kind).toHaveValue("script");
  await expect(editor(page)).toContainText("LdaGlobal");
  await kind.selectOption("commonjs");
  await expect(editor(page)).toContainText("ContextSlot");
  await expect(functionName(page)).toHaveText("read");

  await drop(page, "a.js", "export let n = 1;\nexport function get() { return n; }");
  await expect(kind).toHaveValue("module");
  await expect(editor(page)).toContainText("LdaModuleVariable");
});

test("a file with CRLF and a byte order mark is edited like any other", async ({ page }) => {
  await openAddress(page, "./");
  await drop(page, "a.js", "\ufefffunction f(x) {\r\n  // a comment\r\n  return x\r\n}\r\n");
  await script(page).getByText("a comment").click();
  await page.keyboard.press("End");
  await page.keyboard.type(" that goes on");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("End");
  await page.keyboard.type("++");
  await expect(editor(page)).toContainText("Inc");
  await expect(panel(page, "Problems")).toBeHidden();
});

test("a real library opens, and is edited in the middle", async ({ page }) => {
  await openAddress(page, "./");
  await drop(page, "acorn.js", readFileSync("node_modules/acorn/dist/acorn.js", "utf8"));
  await search(page).fill("parseDebuggerStatement");
  await search(page).press("Enter");
  await expect(functionName(page)).toContainText("parseDebuggerStatement");
  await replaceText(script(page), `"DebuggerStatement"`, "~node");
  await expect(editor(page)).toContainText("BitwiseNot");
  await page.reload();
  await expect(functionName(page)).toContainText("parseDebuggerStatement");
  await expect(editor(page)).toContainText("BitwiseNot");
});

test("TypeScript that would need generating says so", async ({ page }) => {
  await openAddress(page, "./");
  await drop(page, "colours.ts", "enum Colour { Red }");
  await expect(panel(page, "Problems")).toContainText(/Line 1.*enum/);
});

test("the pane has Node's offsets, and every view uses them", async ({ page }) => {
  const flags = ["--no-lazy", "--print-bytecode", "--print-bytecode-filter=sumTwice", "-"];
  const [printed] = outputOf(process.execPath, flags, SUM).split("Constant pool");
  const theirs = [...printed.matchAll(/@ +(\d+) : (?:[\da-f]{2} )+ *(\w+)/g)];
  await openSource(page, SUM, {
    options: { v8: RELEASE, mode: "v8", reads: "optimized", hints: [] },
  });
  await page.setViewportSize({ width: 1440, height: 1400 });
  await expect
    .poll(() => offsetsBeside(page))
    .toEqual(theirs.map(([, offset, mnemonic]) => `${offset} ${mnemonic}`));

  const offsetOf = (wanted: string) => theirs.find(([, , name]) => name === wanted)[1];
  await editor(page).getByText("JumpLoop").click();
  await expect(panel(page, "Live registers")).toContainText(`@${offsetOf("JumpLoop")}`);
  for (const tab of ["Liveness", "Optimizer", "Graph"]) {
    await openTab(page, tab);
    await expect(currentLine(page), tab).toContainText("JumpLoop");
  }
  await editor(page).getByText("JumpIfFalse").click();
  await expect(sentence(page)).toContainText(`@${theirs.at(-2)[1]}`);
});

test("the served page checks its bytecode against the local Node", async ({ page, staticSite }) => {
  await openSource(page, TEN_LINES);
  await button(page, "Check with Node").click();
  await expect(page.getByRole("dialog")).toContainText(`✓ For V8 ${RELEASE}`);
  await openAddress(page, staticSite);
  await expect(button(page, "Check with Node")).toBeHidden();
});

test("the local Node checks TypeScript too, if it can strip types", async ({ page }) => {
  await openSource(page, "function f<T>(a: T[]): T { return a[0]!; }", { typescript: true });
  await button(page, "Check with Node").click();
  await expect(page.getByRole("dialog")).toContainText(
    "stripTypeScriptTypes" in module ? `✓ For V8 ${RELEASE}` : "needs Node 22.13 or later",
  );
});

test("the toolbars of both texts show each control whole, at any width", async ({ page }) => {
  await openSource(page, "function f() {}", { title: "a-rather-long-name.js", kind: "commonjs" });
  await expect(button(page, "Check with Node")).toBeVisible();
  const measure = () =>
    page.locator(".input-pane .toolbar :is(select, button)").evaluateAll((controls) =>
      controls.map((control) => {
        const { right, width } = control.getBoundingClientRect();
        const isInside = right <= control.closest(".toolbar").getBoundingClientRect().right;
        return { isInside, menu: control instanceof HTMLSelectElement && Math.round(width) };
      }),
    );
  await page.setViewportSize({ width: 2200, height: 800 });
  const whole = await measure();
  for (const width of [1280, 1000, 720, 390, 320]) {
    await page.setViewportSize({ width, height: 800 });
    expect(await measure(), `${width} px`).toEqual(whole);
    await expect(button(page, "Check with Node")).toBeInViewport({ ratio: 1 });
  }
});
