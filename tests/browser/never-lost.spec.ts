import { expect, type Page, test } from "@playwright/test";
import {
  editor,
  goToStep,
  linkTo,
  openAddress,
  openListing,
  panel,
  sentence,
  slider,
  typeAtTop,
} from "./support/page.ts";

const SMALL = "Ldar a0\nAddSmi [1], [0]\nReturn";

/** Makes the workers that are running misbehave when they take in `LdaZero`. New ones are sound. */
async function sabotageWorkers(page: Page, fault: "trap" | "hang"): Promise<void> {
  for (const worker of page.workers()) {
    await worker.evaluate((how) => {
      const { charCodeAt } = String.prototype;
      String.prototype.charCodeAt = function (at) {
        if (!this.includes("LdaZero")) return charCodeAt.call(this, at);
        while (how === "hang");
        throw new WebAssembly.RuntimeError("unreachable");
      };
    }, fault);
  }
}

test.beforeEach(({ page }) => openListing(page, SMALL));

test("results follow an edit, and bad input keeps the last good one", async ({ page }) => {
  await expect(slider(page)).toHaveAttribute("max", "5");
  await typeAtTop(page, "LdaZero\n");
  await expect(slider(page)).toHaveAttribute("max", "6");
  await page.keyboard.insertText("  Ldaa r0\n");
  await expect(panel(page, "Problems")).toContainText(/Line 2, column 3:.*Ldaa/);
  await expect(panel(page, "Problems")).toContainText("last good result");
  await expect(slider(page)).toHaveAttribute("max", "6");
});

test("a tab first opened on bad input steps through the last good result", async ({ page }) => {
  await typeAtTop(page, "Ldaa r0\n");
  await expect(panel(page, "Problems")).toContainText("last good result");
  await page.getByRole("tab", { name: "Loops" }).click();
  await expect(page.getByRole("tabpanel")).toContainText("no loop");
  await expect(slider(page)).toBeEnabled();
});

test("Back returns the text that an example replaced", async ({ page }) => {
  await typeAtTop(page, "// mine\n");
  await page.getByRole("button", { name: "Examples" }).click();
  await page.getByRole("button", { name: "A diamond and its phi" }).click();
  await expect(editor(page)).toContainText("TestLessThan");
  await page.goBack();
  await expect(editor(page)).toContainText("// mine");
  await page.goForward();
  await expect(editor(page)).toContainText("TestLessThan");
});

test("Back returns the text that a link replaced", async ({ page }) => {
  const link = await linkTo("LdaNull\nReturn");
  await typeAtTop(page, "// mine\n");
  await page.goto(link);
  await expect(editor(page)).toContainText("LdaNull");
  await page.goBack();
  await expect(editor(page)).toContainText("// mine");
});

test("another tab offers the text of a closed one", async ({ page, context }) => {
  const before = page.url();
  await typeAtTop(page, "// mine\n");
  await expect(page).not.toHaveURL(before);
  await page.goto("about:blank");
  const next = await context.newPage();
  await openAddress(next, "./");
  await next.getByRole("button", { name: "Open", exact: true }).click();
  await panel(next, "Recent").getByRole("button").first().click();
  await expect(editor(next)).toContainText("// mine");
});

test("a crash restarts the engine, and keeps the text", async ({ page }) => {
  await sabotageWorkers(page, "trap");
  await typeAtTop(page, "LdaZero\n");
  await expect(panel(page, "Problems")).toContainText("crashed");
  await expect(editor(page)).toContainText("LdaZero");
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(slider(page)).toHaveAttribute("max", "6");
});

test("slow work shows progress, and can be cancelled", async ({ page }) => {
  await sabotageWorkers(page, "hang");
  await typeAtTop(page, "LdaZero\n");
  await expect(page.getByRole("progressbar")).toBeVisible();
  // The cursor does not wait for the engine, and its question is cancelled too.
  await goToStep(page, 1);
  await expect(page.locator(".step-count")).toHaveText("1 / 5");
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(panel(page, "Problems")).toContainText("Cancelled");
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(slider(page)).toHaveAttribute("max", "6");
});

test("a damaged link says so, and leaves the page usable", async ({ page }) => {
  const damaged = (await linkTo("LdaNull\nReturn")).slice(0, -6);
  await page.goto(damaged);
  await expect(page.getByRole("alert")).toHaveText(
    "This link is damaged: it was cut short or altered.",
  );
  await expect(editor(page)).toContainText("AddSmi");

  await openAddress(page, damaged);
  await expect(page.getByRole("alert")).toContainText("This link is damaged");
  await expect(sentence(page)).toContainText("JumpLoop");
});
