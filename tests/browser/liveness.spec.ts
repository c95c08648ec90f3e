import { expect, test } from "@playwright/test";
import { goToStep, openListing, panel, sentence } from "./support/page.ts";

const COUNTDOWN = `
  LdaSmi [9]
  Star0
  Star1
top:
  Ldar r0
  TestLessThan r1, [0]
  JumpIfFalse out
  Star2
  Ldar r1
  Dec [1]
  Star1
  JumpLoop top
out:
  Return`;

test.beforeEach(({ page }) => openListing(page, COUNTDOWN, { tab: "liveness" }));

test("the slider replays the backward sweep, and then the loop's", async ({ page }) => {
  const out = panel(page, "Live registers").locator('[data-set="out"] dd');
  await goToStep(page, 1);
  await expect(sentence(page)).toContainText("runs backwards from the end: Return reads");
  await goToStep(page, 2);
  await expect(sentence(page)).toContainText("JumpLoop leads to a header that is not analysed yet");
  await expect(out).toHaveText("none");
  await goToStep(page, 13);
  await expect(sentence(page)).toContainText("The back edge brings r0 and r1");
  await expect(out.getByRole("button")).toHaveText(["r0", "r1"]);
});

test("a register at an instruction is traced to its use through the back edge", async ({
  page,
}) => {
  const chart = panel(page, "Live ranges");
  await chart.getByRole("button", { name: /Dec/ }).click();
  await chart.getByRole("button", { name: "r0", exact: true }).click();
  await expect(panel(page, "Why is this live?")).toContainText(
    "r0 is live before @14 because Ldar at @4 reads it, by way of the back edge from @17 to @4",
  );
  await chart.getByRole("button", { name: "r2", exact: true }).click();
  await expect(panel(page, "Why is this live?")).toContainText("r2 is dead before @14");
});

test("a loop's assignments explain its phis", async ({ page }) => {
  await expect(panel(page, "Loop assignments").locator("dl > div")).toHaveText([
    "Phi: assigned and liver1",
    "No phi: dead at the headerr2",
    "No phi: never assignedr0",
  ]);
});

test("a click on a bar just below its write traces the written value", async ({ page }) => {
  const write = panel(page, "Live ranges").locator('[data-register="r0"] .liveness-definition');
  const box = await write.boundingBox();
  if (!box) throw new Error("r0 has no write");
  await page.mouse.click(box.x + box.width / 2, box.y + 8);
  await expect(panel(page, "Why is this live?")).toContainText(
    "r0 is live after @2 because Ldar at @4 reads it",
  );
});

test("a long name widens only its own column", async ({ page }) => {
  await openListing(page, COUNTDOWN, { tab: "liveness", names: { r0: "remainingAttempts" } });
  const columns = panel(page, "Live ranges").locator(".liveness-column");
  await expect(columns.nth(0)).not.toHaveAttribute("width", "38");
  await expect(columns.nth(1)).toHaveAttribute("width", "38");
});
