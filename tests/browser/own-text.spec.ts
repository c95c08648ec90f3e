/** Text that the user wrote is never dropped for things that were only viewed, and never silently. */

import { randomBytes } from "node:crypto";
import { expect, type Page, test } from "@playwright/test";
import { drop, dumpsKept } from "./support/files.ts";
import { dumpOf, SUM } from "./support/listings.ts";
import {
  button,
  editor,
  functionName,
  linkTo,
  openAddress,
  openSource,
  panel,
  paste,
  replaceText,
  script,
  search,
  startWriting,
} from "./support/page.ts";

const MINE = "function mine(x) { return -x; }";

async function writeMine(page: Page): Promise<void> {
  await startWriting(page);
  await page.keyboard.insertText(MINE);
  await expect(functionName(page)).toHaveText("mine");
}

async function pick(page: Page, name: string): Promise<void> {
  await page.getByRole("button", { name: /^Function / }).click();
  await search(page).fill(name);
  await search(page).press("Enter");
  await expect(functionName(page)).toHaveText(name);
}

async function closeAndReturn(page: Page): Promise<Page> {
  await page.goto("about:blank");
  await page.close();
  const next = await page.context().newPage();
  await openAddress(next, "./");
  return next;
}

test.beforeEach(({ page }) => openAddress(page, "./"));

test("links and functions that were only viewed stay out of Recent", async ({ page }) => {
  test.slow();
  await writeMine(page);
  const link = await linkTo("", { input: "source", source: SUM });
  for (let visit = 0; visit < 7; visit++) await openAddress(page, link);
  await drop(page, "dump.txt", dumpOf(8));
  await search(page).press("Escape");
  for (let part = 0; part < 7; part++) await pick(page, `part${part}`);

  await button(page, "Open").click();
  const rows = panel(page, "Recent").locator(".choice");
  await expect(rows).toContainText([MINE]);
  await expect(rows).toHaveCount(1);
  await rows.click();
  await expect(script(page)).toHaveText(MINE);
});

test("the next visit offers the last work", async ({ page }) => {
  await writeMine(page);
  const next = await closeAndReturn(page);
  await expect(panel(next, "Notice")).toContainText("Your last work, mine,");
  await button(next, "Continue with it").click();
  await expect(script(next)).toHaveText(MINE);
});

test("work outlives a tab that closes while the database is busy", async ({ page, context }) => {
  const other = await context.newPage();
  await other.goto("./api/status");
  const hold = await other.evaluateHandle(async () => {
    const opening = indexedDB.open("borescope");
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const store = opening.result.transaction("work", "readwrite").objectStore("work");
    const state = { isHeld: true };
    const stayBusy = () => state.isHeld && store.count().addEventListener("success", stayBusy);
    stayBusy();
    return state;
  });
  await page.bringToFront();
  await writeMine(page);
  await page.close();
  await hold.evaluate((state) => Object.assign(state, { isHeld: false }));

  const next = await context.newPage();
  await openAddress(next, "./");
  await button(next, "Continue with it").click();
  await expect(script(next)).toHaveText(MINE);
});

test("a duplicated tab does not write over its original's work", async ({ page, context }) => {
  await writeMine(page);
  await expect(page).toHaveURL(/data=/);
  const copy = await context.newPage();
  // The page itself would write its own state over this one.
  await copy.goto("./api/status");
  await copy.evaluate(
    (state) => history.pushState(state, "", "../"),
    await page.evaluate(() => history.state),
  );
  await copy.reload();
  await replaceText(script(copy), "-x", "~x");
  await expect(editor(copy)).toContainText("BitwiseNot");
  await button(copy, "Open").click();
  await expect(panel(copy, "Recent").locator(".choice")).toHaveCount(2);
  await expect(panel(copy, "Recent")).toContainText(MINE);
});

test("text too large for the tab's storage outlives a reload, and the tab", async ({ page }) => {
  await paste(page, `${MINE}\n${`// ${"padding ".repeat(100)}\n`.repeat(7000)}// the end`);
  const expectWhole = async (shown: Page) => {
    await expect(script(shown)).toContainText(MINE);
    await script(shown).press("ControlOrMeta+End");
    await expect(script(shown)).toContainText("// the end");
  };
  await expectWhole(page);
  await page.reload();
  await expectWhole(page);
  const next = await closeAndReturn(page);
  await button(next, "Continue with it").click();
  await expectWhole(next);
});

test("past the longest address, the address is emptied and the page says so", async ({ page }) => {
  await expect(page).toHaveURL(/example=/);
  const noise = randomBytes(745_000).toString("base64");
  await paste(page, `${MINE}\n// ${noise}`);
  await expect(panel(page, "Notice")).toContainText("The address holds no link to this");
  await expect(page).toHaveURL(/\/#?$/);
});

test("an address that the browser refuses does not go stale", async ({ page }) => {
  await expect(page).toHaveURL(/example=/);
  await page.evaluate(() => {
    const replaceState = history.replaceState.bind(history);
    history.replaceState = (state, title, address) => {
      if (String(address).includes("data=")) throw new DOMException("Too long", "SecurityError");
      replaceState(state, title, address);
    };
  });
  await replaceText(script(page), "* 2", "* 3");
  await expect(page).toHaveURL(/\/#?$/);
  await expect(panel(page, "Notice")).toContainText("The address holds no link to this");
});

test("a browser that stores nothing is reported", async ({ page }) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = IDBObjectStore.prototype.put = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await writeMine(page);
  await expect(page.getByRole("alert")).toContainText("A reload would lose it");
});

test("a dump is kept where Blobs are refused, as in Safari's private windows", async ({ page }) => {
  await page.evaluate(() => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (value, key) {
      if ([value, ...Object.values(value)].some((part) => part instanceof Blob))
        throw new DOMException("Blob", "UnknownError");
      return put.call(this, value, key);
    };
  });
  await drop(page, "dump.txt", dumpOf(3));
  await expect.poll(() => dumpsKept(page)).toBe(1);
  await page.reload();
  await pick(page, "part1");
});

test("picking another function during a syntax error keeps the text", async ({ page }) => {
  await openSource(page, `${MINE}\nfunction other(x) { return ~x; }`);
  await replaceText(script(page), "-x", "-x + (");
  await expect(panel(page, "Problems")).toContainText("Line 1");
  await pick(page, "other");
  await expect(editor(page)).toContainText("BitwiseNot");
  await expect(script(page)).toContainText("-x + (");
  await expect(panel(page, "Problems")).toContainText("Line 1");
});

test("undo after opening a file does not bring in the one before", async ({ page }) => {
  await writeMine(page);
  await drop(page, "next.js", "function next() {}");
  await expect(functionName(page)).toHaveText("next");
  await script(page).press("ControlOrMeta+Z");
  await expect(script(page)).toHaveText("function next() {}");
  await page.goBack();
  await expect(script(page)).toHaveText(MINE);
});

test("text in the Open dialog survives a reload", async ({ page }) => {
  const field = page.getByRole("textbox", { name: "Text to open" });
  await button(page, "Open").click();
  await field.fill(MINE);
  await page.reload();
  await button(page, "Open").click();
  await expect(field).toHaveValue(MINE);
  await button(page, "Open as JavaScript").click();
  await expect(functionName(page)).toHaveText("mine");
});

test("an edit of the bytecode leaves its source behind for Back", async ({ page }) => {
  await writeMine(page);
  await replaceText(editor(page), "Negate", "Inc");
  await button(page, "Go back to the source").click();
  await expect(editor(page)).toContainText("Negate");
  await page.goForward();
  await expect(editor(page)).toContainText("Inc");
});
