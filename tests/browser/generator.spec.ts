import { expect, type Page, test } from "@playwright/test";
import {
  offsetsBeside,
  openAddress,
  openExample,
  openListing,
  openSource,
  openTab,
  panel,
  script,
  sentence,
} from "./support/page.ts";

const row = (page: Page, text: string | RegExp) =>
  panel(page, "The walk").getByRole("button").filter({ hasText: text });
const marked = (page: Page) => script(page).locator(".source-visited");

test("a step shows its source, its temporaries, and why each variable lives where it does", async ({
  page,
}) => {
  await openExample(page, "captured");
  await row(page, "AddSmi").click();
  await expect(sentence(page)).toContainText("for the addition on line 2");
  await expect(panel(page, "Being visited").locator("mark")).toHaveText("start + 1");
  await expect.poll(async () => (await marked(page).allInnerTexts()).join("")).toBe("start + 1");
  await expect(panel(page, "Temporaries")).toContainText("r1");
  await expect(panel(page, "Scopes")).toContainText(
    "in a context slot, because the arrow on line 4 captures it",
  );

  await openTab(page, "Liveness");
  await expect(sentence(page)).toContainText("AddSmi");
  await expect(marked(page)).toHaveCount(0);
});

test("an offset is the one beside that line of the bytecode", async ({ page }) => {
  await openExample(page, "captured");
  // The generator's own output has it at 18, after a load that the optimizer drops.
  await expect(row(page, "CreateClosure").locator(".generator-offset")).toHaveText("16");
  await expect.poll(() => offsetsBeside(page)).toContain("16 CreateClosure");
  await expect(row(page, "Ldar r0").locator(".generator-offset")).toBeEmpty();
});

test("a link opens on its step, and an edit moves a variable", async ({ page }) => {
  await openSource(page, "function f(a) {\n  let b = a * 2;\n  return b;\n}", { tab: "generator" });
  await row(page, "MulSmi").click();
  await expect(panel(page, "Scopes")).not.toContainText("captures");
  await row(page, /^\s*multiplication/).click();
  await expect(sentence(page)).toHaveText("Visit the multiplication on line 2.");
  const elsewhere = await page.context().newPage();
  await expect(async () => {
    await openAddress(elsewhere, page.url());
    expect(await sentence(elsewhere).innerText()).toBe("Visit the multiplication on line 2.");
  }).toPass();
  await elsewhere.close();

  await script(page).locator(".cm-line").nth(1).click();
  await page.keyboard.press("End");
  await page.keyboard.insertText(" g(() => b);");
  await expect(panel(page, "Scopes")).toContainText("the arrow on line 2 captures it");
});

test("a listing has no Generator tab, even if its link names one", async ({ page }) => {
  await openListing(page, "Ldar a0\nReturn", { tab: "generator" });
  await expect(page.getByRole("tab", { name: "Graph" })).toBeVisible();
  await expect(page.getByRole("tab", { name: "Generator" })).toHaveCount(0);
});
