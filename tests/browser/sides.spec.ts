import { expect, type Page, test } from "@playwright/test";
import { chooseFile } from "./support/files.ts";
import { openAddress, openExample, openSource, panel, paste, sentence } from "./support/page.ts";

const SOURCE = `function one(a, b) {
  return a.x + b;
}
function two(a, b) {
  let t = a.x;
  return t + b;
}`;

const side = (page: Page, name: "first" | "second") => panel(page, `The ${name} side`);
const verdict = (page: Page) => page.getByRole("status", { name: "Verdict" });
const differing = (page: Page) => page.locator(".aligned tr:not(.same)");

async function compare(page: Page, how: string) {
  await page.getByRole("button", { name: "Compare", exact: true }).click();
  await page.getByRole("dialog").getByRole("button", { name: how }).click();
}

test("a copy is edited, undone, shared, swapped and closed, and no text is lost", async ({
  page,
  browser,
}) => {
  await openSource(page, SOURCE);
  await compare(page, "Duplicate and edit");
  await expect(verdict(page)).toContainText("Identical");

  await side(page, "second").getByText("return a.x + b;").click();
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.insertText(" *");
  await expect(verdict(page)).toContainText("no verdict");
  await page.keyboard.insertText(" 2");
  await expect(differing(page)).toHaveText([/MulSmi \[2\]/]);
  await expect(sentence(page)).toContainText("Only the second has MulSmi");
  await expect(side(page, "first")).not.toContainText("* 2");

  await page.getByRole("button", { name: "Graphs" }).click();
  const graphs = page.locator(".side-graphs .graph-frame");
  await expect(graphs.last().locator(".graph-node.added")).toContainText([/Multiply|\*/]);
  await expect(graphs.first().locator(".graph-node.changed")).toHaveCount(1);
  await expect(graphs.first().locator(".graph-node.added")).toHaveCount(0);

  await page.reload();
  await expect(side(page, "second")).toContainText("b * 2");
  const elsewhere = await browser.newPage();
  await expect(async () => {
    await openAddress(elsewhere, page.url());
    await expect(side(elsewhere, "second")).toContainText("b * 2", { timeout: 3000 });
  }).toPass();
  await elsewhere.close();

  await page.getByRole("button", { name: "Swap" }).click();
  await expect(side(page, "first")).toContainText("b * 2");
  await page.getByRole("button", { name: "Close the second" }).click();
  await expect(page.getByRole("tab", { name: "Side by side" })).toHaveCount(0);
  await page.goBack();
  await expect(side(page, "second")).toContainText("return a.x + b;");
});

test("two functions of a file, each of which can be stepped through", async ({ page }) => {
  await openSource(page, SOURCE);
  await compare(page, "Another function");
  await page.getByRole("option", { name: /^two/ }).click();
  await expect(verdict(page)).toContainText("Equivalent");
  await expect(side(page, "first").locator(".function-name")).toHaveText("one");

  await side(page, "second").getByRole("button", { name: "Step through" }).click();
  await expect(page.locator(".function-name")).toHaveText("two");
  await page.getByRole("tab", { name: "Side by side" }).click();
  await expect(side(page, "second").locator(".function-name")).toHaveText("one");
});

test("another release, and a listing in place of one side", async ({ page }) => {
  await openSource(page, "function f(a) { return typeof a; }");
  await compare(page, "Node 20");
  await expect(side(page, "second").getByLabel("V8 version")).toHaveValue("11.3");
  await expect(page.getByRole("table", { name: "Aligned bytecode" })).toContainText(
    /TypeOf \[0\].*TypeOf/,
  );

  await side(page, "second").getByRole("textbox").click();
  await paste(page, ".function g\nParameter count 2\nLdar a0\nLogicalNot\nReturn\n");
  await expect(differing(page)).toContainText([/TypeOf/, /LogicalNot/]);
  await expect(side(page, "first")).toContainText("typeof a");

  await chooseFile(page, "other.js", Buffer.from("function h() {}"));
  await expect(page.locator(".function-name")).toHaveText(["h"]);
});

test("the example of two releases shows the checks that went", async ({ page }) => {
  await openExample(page, "releases");
  await expect(differing(page).filter({ hasText: "ThrowReferenceErrorIfHole" })).toHaveCount(4);
});
