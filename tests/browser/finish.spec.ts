import { expect, type Page, test } from "@playwright/test";
import axe from "axe-core";
import { dumpOf } from "./support/listings.ts";
import { openExample, openTab, panel, paste, script, sentence, slider } from "./support/page.ts";

const tabsOf = (page: Page) => page.getByRole("tab").allTextContents();

async function seriousFindings(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(
    "axe.run({ resultTypes: ['violations'] })",
  );
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`),
    );
}

for (const colorScheme of ["light", "dark"] as const) {
  test.describe(colorScheme, () => {
    test.use({ colorScheme });
    test.slow();

    test("axe finds nothing serious in any tab", async ({ page }) => {
      await openExample(page, "loop-phi");
      await panel(page, "Environment").getByRole("button", { name: "s₂" }).first().click();
      await page.getByRole("checkbox", { name: "Live sets" }).check();
      for (const tab of await tabsOf(page)) {
        await openTab(page, tab);
        await expect(sentence(page)).not.toBeEmpty();
        await expect(page.getByRole("tabpanel")).not.toBeEmpty();
        expect.soft(await seriousFindings(page), tab).toEqual([]);
      }
    });

    test("axe finds nothing serious in any dialog", async ({ page }) => {
      await openExample(page, "copies");
      await paste(page, dumpOf(20));
      await expect(page.getByRole("dialog", { name: "Functions" })).toBeVisible();
      for (const key of ["g", "e", "o", "s", "x", "a", "F2", "?"]) {
        await page.keyboard.press("Escape");
        await expect(page.getByRole("dialog")).toBeHidden();
        await page.keyboard.press(key);
        await expect(page.getByRole("dialog")).toBeVisible();
        expect.soft(await seriousFindings(page), key).toEqual([]);
      }
    });
  });
}

test("the theme can be switched, and is remembered", async ({ page }) => {
  await openExample(page, "diamond");
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await page.keyboard.press("t");
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(20, 23, 28)");
});

test("panes are resized by dragging and by keys", async ({ page }) => {
  await openExample(page, "diamond");
  const splitter = page.getByRole("separator", { name: "Width of the bytecode" });
  const left = async () => (await splitter.boundingBox())?.x ?? 0;
  await splitter.hover();
  await page.mouse.down();
  await page.mouse.move(600, 400);
  await page.mouse.up();
  await expect.poll(left).toBeCloseTo(600, -1);
  const step = await slider(page).inputValue();
  await splitter.press("ArrowLeft");
  await expect.poll(left).toBeLessThan(580);
  await expect(slider(page)).toHaveValue(step);
});

test("the keyboard alone reaches the tabs, the editor and the help", async ({ page }) => {
  await openExample(page, "diamond");
  await page.keyboard.press(String((await tabsOf(page)).indexOf("Liveness") + 1));
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Liveness");
  await page.keyboard.press("i");
  await expect(script(page)).toBeFocused();
  await page.keyboard.press("Escape");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Help" })).toContainText("Play or pause");
});

test("at 390 pixels every control is on screen, and nothing scrolls sideways", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await openExample(page, "loop-phi");
  for (const tab of await tabsOf(page)) {
    await openTab(page, tab);
    const overflow = await page
      .getByRole("main")
      .evaluate((main) => main.scrollWidth - main.clientWidth);
    expect(overflow, tab).toBe(0);
  }
  for (const name of ["Examples", "Share", "Help", "Next step"]) {
    await expect(page.getByRole("button", { name, exact: true })).toBeInViewport({ ratio: 1 });
  }
  await expect(sentence(page)).toBeInViewport({ ratio: 1 });
});
