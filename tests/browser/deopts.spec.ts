import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, type Page } from "@playwright/test";
import { COMMAND } from "../../scripts/build/steps.ts";
import { chooseFile } from "./support/files.ts";
import { openAddress, openExample, panel, script, sentence } from "./support/page.ts";
import { test } from "./support/static-host.ts";

const FIXTURES = "tests/fixtures/deopts";
const CART = `${FIXTURES}/cart.js`;

const list = (page: Page) => page.getByRole("table", { name: "Deoptimizations", exact: true });
const detail = (page: Page) => panel(page, "The deoptimization");
const frame = (page: Page) => panel(page, "Deoptimized frame");
const current = (page: Page) => page.locator(".input-pane .cm-line.current");

async function give(page: Page, ...files: (string | { name: string; text: string })[]) {
  await page.getByRole("button", { name: "Open", exact: true }).click();
  const given = files.map((file) => ({
    name: typeof file === "string" ? (file.split("/").at(-1) ?? "") : file.name,
    buffer: typeof file === "string" ? readFileSync(file) : Buffer.from(file.text),
    mimeType: "text/plain",
  }));
  await page.locator("input[type=file]").setInputFiles(given);
}

async function choose(page: Page, reason: string) {
  await list(page).getByRole("button", { name: reason }).last().click();
  await expect(sentence(page)).toContainText(reason);
}

for (const v8 of ["11.3", "12.4", "13.6", "14.6"]) {
  test(`a trace of V8 ${v8} leads to the instruction, the values and the shapes`, async ({
    page,
    staticSite,
  }) => {
    await openAddress(page, staticSite);
    await give(page, `${FIXTURES}/${v8}/deopts.txt`, `${FIXTURES}/${v8}/v8.log`);
    await choose(page, "overflow");
    await expect(current(page)).toContainText([/sum \+= price/, /Add r0/]);
    await expect(frame(page)).toContainText("sum = 2000000000");

    await choose(page, "wrong map");
    await expect(current(page)).toContainText([/item\.cents/, /GetNamedProperty a0/]);
    await expect(detail(page)).toContainText(/inlined in total, cart\.js:7/);
    await expect(detail(page)).toContainText(
      /Expected\s*\{cents, qty\}\s*first made at cart.js:12/,
    );
    await expect(detail(page)).toContainText(/Found\s*\{qty, cents\}\s*first made at cart.js:17/);
  });
}

test("the frame state is selected in the graph, and a caller's frame can be chosen", async ({
  page,
}) => {
  await openAddress(page, "./");
  await give(page, CART, `${FIXTURES}/12.4/cart.verbose.txt`);
  await choose(page, "wrong map");
  await detail(page)
    .getByRole("button", { name: /^total/ })
    .click();
  await expect(current(page)).toContainText([/sum \+= price/, /CallUndefinedReceiver1/]);
  await frame(page)
    .getByRole("button", { name: /Show frame state/ })
    .click();
  await expect(page.getByRole("tab", { name: "Graph" })).toHaveAttribute("aria-selected", "true");
  await expect(panel(page, "Node").getByRole("heading", { level: 3 })).toContainText(
    /FrameState.*PokeAt\(0\)/,
  );
});

test("a log and its source can come one by one, in either order", async ({ page }) => {
  const log = `${FIXTURES}/13.6/cart.verbose.txt`;
  await openAddress(page, "./");
  await give(page, log);
  await choose(page, "overflow");
  await expect(detail(page)).toContainText("Give the source");
  await expect(frame(page)).toContainText("r0 = 2000000000");
  await give(page, CART);
  await expect(script(page)).toBeVisible();
  await choose(page, "overflow");
  await expect(frame(page)).toContainText("sum = 2000000000");

  await give(page, { name: "other.js", text: "function other(x) { return x; }" });
  await expect(script(page)).toContainText("other");
  await expect(page.getByRole("tab", { name: "Deopts" })).toHaveCount(0);
  await give(page, CART);
  await expect(page.getByRole("dialog", { name: "Functions" })).toBeVisible();
  await page.keyboard.press("Escape");
  await give(page, log);
  await choose(page, "overflow");
  await expect(frame(page)).toContainText("sum = 2000000000");
});

test("a log is found behind any amount of output, in UTF-16 too", async ({ page }) => {
  await openAddress(page, "./");
  const log = readFileSync(`${FIXTURES}/13.6/cart.verbose.txt`, "utf8");
  const text = `\ufeff${"déjà vu 😀\n".repeat(200_000)}${log}`.replaceAll("\n", "\r\n");
  await chooseFile(page, "output.txt", Buffer.from(text, "utf16le"));
  await choose(page, "overflow");
  await expect(frame(page)).toContainText("r0 = 2000000000");
});

test("a source that is not the log's gets no instruction", async ({ page }) => {
  await openAddress(page, "./");
  const text = readFileSync(CART, "utf8").replace("let sum = 0;", "let sum = 0, k = items.k;");
  await give(page, { name: "cart.js", text }, `${FIXTURES}/13.6/cart.verbose.txt`);
  await expect(detail(page)).toContainText("The log does not fit total");
  await expect(current(page)).toHaveCount(0);
});

test("an edit, undo, Back, a reload and a link all keep the frame true", async ({ page }) => {
  await openAddress(page, "./");
  await give(page, `${FIXTURES}/13.6/deopts.txt`, `${FIXTURES}/13.6/v8.log`);
  await choose(page, "overflow");
  await expect(frame(page)).toContainText("Show frame state");
  await script(page).getByText("let sum = 0;").click();
  await page.keyboard.press("End");
  await page.keyboard.insertText(" sum++;");
  await expect(frame(page)).toContainText("not the one that this frame ran");
  await page.keyboard.press("ControlOrMeta+Z");
  await expect(frame(page)).toContainText("Show frame state");

  await page.keyboard.insertText(" sum--;");
  await frame(page).getByRole("button", { name: "Return to it" }).click();
  await expect(script(page)).not.toContainText("sum--");
  await page.reload();
  await expect(list(page)).toBeVisible();
  await expect(frame(page)).toContainText("sum = 2000000000");
  await expect(page).toHaveURL(/#.{100}/);
  const link = page.url();
  await page.goBack();
  await expect(script(page)).toContainText("sum--");

  const elsewhere = await (await page.context().browser()?.newContext())?.newPage();
  if (!elsewhere) throw new Error("no second browser context");
  await openAddress(elsewhere, link);
  await expect(frame(elsewhere)).toContainText("sum = 2000000000");
  await expect(current(elsewhere)).toContainText([/sum \+= price/, /Add r0/]);
  await expect(elsewhere.getByText("Its log is not here")).toBeVisible();
  await elsewhere.close();
});

test("a dropped folder opens as its files do", async ({ page }) => {
  await openAddress(page, "./");
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [resolve(`${FIXTURES}/14.6`)], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 700, y: 400, data });
  }
  await expect(list(page)).toContainText("wrong map");
});

test("borescope trace opens the page on the run", async ({ page }) => {
  const program = [`${FIXTURES}/natives.js`, "--no-open", "--port", "0", "--", "./cart.js"];
  const child = spawn(process.execPath, [COMMAND, "trace", ...program]);
  try {
    let said = "";
    while (!/http:\S+/.test(said)) said += (await once(child.stderr, "data"))[0];
    await openAddress(page, /http:\S+/.exec(said)?.[0] ?? "");
    await choose(page, "overflow");
    await expect(frame(page)).toContainText("sum = 2000000000");
  } finally {
    child.kill();
  }
});

test("the example leads through its three deoptimizations", async ({ page }) => {
  await openExample(page, "deopts");
  await expect(current(page).first()).toContainText("if (coupon)");
  await page.keyboard.press("]");
  await expect(frame(page)).toContainText("sum = 2000000000");
  await page.keyboard.press("]");
  await expect(detail(page)).toContainText("added in another order");
  await expect(current(page).first()).toContainText("item.cents");
  await page.keyboard.press("[");
  await expect(frame(page)).toContainText("sum = 2000000000");
});
