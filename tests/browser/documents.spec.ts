/** No document shows another's state. */

import { expect, type Page, test } from "@playwright/test";
import { encodeLink } from "../../link/codec.ts";
import { readCapture } from "../../scripts/examples/published.ts";
import { drop } from "./support/files.ts";
import {
  chooseExample,
  editor,
  exampleId,
  functionName,
  goToStep,
  openAddress,
  openExample,
  panel,
  replaceText,
  script,
  slider,
} from "./support/page.ts";

async function expectOnlyTheError(page: Page, line: number): Promise<void> {
  await expect(panel(page, "Problems")).toContainText(`Line ${line},`);
  await expect(panel(page, "Problems")).not.toContainText("last good result");
  await expect(page.getByRole("tabpanel")).toHaveText(/^There is nothing to show/);
  await expect(functionName(page)).toBeHidden();
  await expect(slider(page)).toBeDisabled();
}

test("Back to an unfinished line does not show the example that came after", async ({ page }) => {
  await openExample(page, "by-hand");
  await replaceText(editor(page), "Dec", "Unfinished");
  await chooseExample(page, "A diamond and its phi");
  await page.goBack();
  await expect(editor(page)).toContainText("Unfinished");
  await expectOnlyTheError(page, 14);
});

test("a file with a syntax error has nothing of the file before", async ({ page }) => {
  await openExample(page, "diamond");
  await drop(page, "broken.js", `${"// padding\n".repeat(300)}function broken() { return ); }`);
  await expectOnlyTheError(page, 301);
  await expect(script(page).locator(".underline.error")).toBeInViewport();
  await expect(panel(page, "Notes")).toBeHidden();

  await page.getByRole("button", { name: "Line 301" }).click();
  await page.keyboard.type("(1");
  await expect(functionName(page)).toHaveText("broken");
});

test("a reload keeps a syntax error, and the notes find their steps once it is mended", async ({
  page,
}) => {
  await openExample(page, "loop-phi");
  await replaceText(script(page), "s = 0", "s = n * @");
  await expect(panel(page, "Problems")).toContainText("last good result");
  await page.reload();
  await expectOnlyTheError(page, 2);
  await expect(editor(page)).not.toContainText("JumpLoop");

  await replaceText(script(page), "@", "7");
  await expect(editor(page)).toContainText("MulSmi [7]");
  await page.getByRole("button", { name: "The back edge" }).click();
  await expect(editor(page).locator("[aria-current=step]")).toContainText("JumpLoop");
});

test("the Loops tab keeps a link's selection", async ({ page }) => {
  const scene = readCapture(exampleId("linear"));
  expect(scene.loopValue).not.toBeNull();
  await openAddress(page, `./#${await encodeLink({ ...scene, selection: { register: "a1" } })}`);
  await expect(
    page.getByRole("tabpanel").getByRole("button", { expanded: true, name: /linear/ }),
  ).toBeVisible();
  await expect(editor(page).locator("[data-register=a1].selected").first()).toBeVisible();
  await expect(panel(page, "Environment").locator(".node.selected")).toHaveCount(0);
});

test("at a step that emits nothing, the rail shows what is live there", async ({ page }) => {
  await openExample(page, "copies");
  await goToStep(page, 2);
  const live = panel(page, "Live registers");
  await expect(live).toContainText("@0");
  await expect(live.locator("[data-set=in]")).not.toContainText("acc");
});
