import { readFileSync } from "node:fs";
import { expect, type Page, test } from "@playwright/test";
import { printBytecode, SUM } from "./support/listings.ts";
import {
  currentLine,
  editor,
  goToStep,
  offsetsBeside,
  openExample,
  openListing,
  openSource,
  panel,
  script,
  sentence,
  slider,
} from "./support/page.ts";

const COUNTDOWN = `Ldar a0
Star r0
top:
GetNamedProperty r0, "next"
JumpIfNull done
Star r0
JumpLoop top
done:
Ldar r0
Return`;

const line = (page: Page, text: string | RegExp) =>
  editor(page).locator(".cm-line", { hasText: text });
const mnemonic = (page: Page, text: string) =>
  editor(page).getByText(text, { exact: true }).first();
const problems = (page: Page) => page.getByRole("region", { name: "Problems" });
const captured = () => printBytecode(SUM, "sumTwice").split(/(?=\[generated)/)[0] ?? "";

test("a click steps to a line, and the step keys move the current line", async ({ page }) => {
  await openListing(page, COUNTDOWN);
  await mnemonic(page, "GetNamedProperty").click();
  await expect(sentence(page)).toContainText("JSLoadNamed");
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowRight");
  await expect(editor(page).locator("[aria-current=step]")).toHaveText("JumpIfNull done");
});

test("a far step comes into view with its arrows, which take clicks where they are", async ({
  page,
}) => {
  await openListing(page, `LdaZero\n${"Inc\n".repeat(600)}${COUNTDOWN}`);
  const current = editor(page).locator("[aria-current=step]");
  await goToStep(page, 300);
  await expect(current).toHaveText("Inc");
  await expect(current).toBeInViewport();
  await slider(page).press("End");
  await expect(line(page, "Return")).toBeInViewport();

  const clickShaft = async (arrow: string, beside: string) => {
    const [shaft, row] = [
      await page.locator(arrow).evaluate((path) => path.getBoundingClientRect().toJSON()),
      await line(page, beside).boundingBox(),
    ];
    await page.mouse.click(shaft.x, (row?.y ?? 0) + 4);
  };
  await clickShaft(".flow.jump", "Ldar r0");
  await expect(current).toHaveText("Ldar r0");
  await clickShaft(".flow.loop", "JumpIfNull");
  await expect(panel(page, "Environment")).toContainText("OsrValue");
});

test("addresses and bytes are hidden until asked for, and constants show by value", async ({
  page,
}) => {
  const listing = readFileSync("tests/fixtures/listing/v8-13.6.txt", "utf8")
    .split(/(?=\[generated)/)
    .find((text) => text.includes("sampleCatch"));
  await openListing(page, listing ?? "");
  await expect(line(page, "CreateRegExpLiteral")).toHaveText(/^CreateRegExpLiteral \[/);
  await expect(line(page, "CreateRegExpLiteral").locator("[data-note]")).toHaveAttribute(
    "data-note",
    '"x+"',
  );
  await expect(page.locator(".flow.try").first()).toBeAttached();
  await page.getByRole("button", { name: "Raw text" }).click();
  await expect(line(page, "CreateRegExpLiteral")).toHaveText(/0x[\da-f]+ @ +\d+ : [\da-f]{2} /);
});

test("a typo is underlined in place, and the last good result stays", async ({ page }) => {
  await openListing(page, COUNTDOWN);
  const steps = await slider(page).getAttribute("max");
  await mnemonic(page, "JumpIfNull").dblclick();
  await page.keyboard.insertText("JumpIfNil");
  await expect(editor(page).locator(".underline.error")).toHaveText("JumpIfNil");
  await expect(problems(page)).toContainText(
    /Line 5, column 1:.*nearest known one is .?JumpIfNull/,
  );
  await expect(slider(page)).toHaveAttribute("max", steps ?? "");
  await page.keyboard.press("ControlOrMeta+Z");
  await expect(editor(page).locator(".underline.error")).toHaveCount(0);
});

test("a line typed into a real listing keeps its jumps, and mnemonics complete", async ({
  page,
}) => {
  await openListing(page, captured());
  await line(page, "JumpLoop").click({ position: { x: 2, y: 8 } });
  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowUp");
  // Completion loads on first use.
  await expect(editor(page)).toHaveAttribute("aria-autocomplete", "list");
  await page.keyboard.type("CreateEmptyO");
  await page.getByRole("option", { name: "CreateEmptyObjectLiteral" }).click();
  await mnemonic(page, "CreateEmptyObjectLiteral").click();
  await expect(sentence(page)).toContainText("JSCreateEmptyLiteralObject");
  await mnemonic(page, "JumpLoop").click();
  await expect(sentence(page)).toContainText("closes the loop");
});

test("a mnemonic has a card, by pointer and by key", async ({ page }) => {
  await openListing(page, COUNTDOWN);
  const card = page.getByRole("tooltip");
  await expect(async () => {
    await mnemonic(page, "Return").hover();
    await mnemonic(page, "GetNamedProperty").hover();
    await expect(card).toContainText("Loads object.name", { timeout: 1500 });
  }).toPass();
  await expect(card).toContainText(/Reads\s*r0\s*Writes\s*acc/);
  await mnemonic(page, "Ldar").click();
  await page.keyboard.press("F1");
  await expect(card.last()).toContainText("Copies a register into the accumulator");
});

for (const reads of ["listing", "optimized"] as const) {
  test(`a loop's button enters it by OSR, reading the ${reads}`, async ({ page }) => {
    const options = { mode: "v8" as const, reads, hints: [] };
    await openListing(page, captured(), { options });
    const button = page.getByRole("button", { name: /^OSR at the loop/ });
    await mnemonic(page, "TestLessThan").click();
    await button.click();
    await expect(button).toHaveAttribute("aria-pressed", "true");
    await expect(panel(page, "Environment")).toContainText("OsrValue");
    await expect(editor(page).locator(".dropped").first()).toHaveCount(
      reads === "optimized" ? 1 : 0,
    );
    await page.keyboard.press("Control+Enter");
    await expect(panel(page, "Environment")).not.toContainText("OsrValue");
  });
}

test("registers, lines and JavaScript mark each other, and registers get their names", async ({
  page,
}) => {
  await openSource(page, SUM);
  await expect(line(page, "Ldar a1").locator("[data-register]")).toHaveAttribute("data-note", "n");
  await expect(line(page, "Star0").first().locator("[data-register]")).toHaveAttribute(
    "data-note",
    "s",
  );

  await line(page, "Ldar a1").getByText("a1").hover();
  await expect(script(page).locator(".source-token.hovered")).toHaveText(["n", "n"]);
  await expect(panel(page, "Environment").locator(".chip.register.hovered")).toContainText("a1");

  await mnemonic(page, "MulSmi").hover();
  await expect(script(page).locator(".source-token.hovered")).toHaveText("*");
  await script(page).getByText("2", { exact: true }).click();
  await expect(editor(page).locator("[aria-current=step]")).toContainText("MulSmi");
});

const blanksInView = (page: Page) =>
  page.locator(".bytecode-editor .cm-scroller").evaluate((pane) => {
    const { top, bottom } = pane.getBoundingClientRect();
    const boxes = [...pane.querySelectorAll(".blank")].map((it) => it.getBoundingClientRect());
    return boxes.filter((box) => box.bottom > top && box.top < bottom).length;
  });

test("source that opens on an early step shows the bytecode below it", async ({ page }) => {
  await openExample(page, "captured");
  await expect(currentLine(page)).toContainText("CreateFunctionContext");
  await expect.poll(() => blanksInView(page)).toBe(0);
});

test("after the cursor leaps, columns stay hidden and arrows meet their lines", async ({
  page,
}) => {
  const body = "if (a) a = -a;\n".repeat(200);
  await openSource(page, `function f(a) {\n${body}return a;\n}`);
  const drawing = () =>
    page.locator(".bytecode-editor").evaluate((pane) => {
      const line = pane.querySelector("[aria-current=step]");
      const arrow = pane.querySelector(".flow.active")?.getBoundingClientRect();
      const box = line?.getBoundingClientRect();
      const isOnLine = box && arrow && box.top < arrow.top && arrow.top < box.bottom;
      const mnemonic = line?.querySelector(".token-mnemonic")?.getBoundingClientRect();
      return { left: mnemonic?.left, top: mnemonic?.top, isOnLine };
    });
  await goToStep(page, 501);
  await expect(page.locator(".bytecode-editor .blank")).toHaveCount(2);
  await expect(currentLine(page)).toHaveText(/^JumpIf/, { useInnerText: true });
  await expect(currentLine(page)).toBeInViewport();
  const sparing = await drawing();
  expect(sparing.isOnLine).toBe(true);

  await currentLine(page).hover();
  await expect(page.locator(".bytecode-editor .blank")).toHaveCount(0);
  expect(await drawing()).toEqual(sparing);
});

test("far down a listing, each offset is beside its line and leads to it", async ({ page }) => {
  const pair = "LdaZero // 漢字 😀 ก้้้\nReturn\n";
  await openListing(page, `Ldar a0\n${`JumpIfTrue [4]\n${pair}`.repeat(200)}Return`);
  await goToStep(page, 300);
  await expect(currentLine(page)).toBeInViewport();
  await expect(page.locator(".bytecode-editor .blank")).toHaveCount(2);
  const expectAligned = async () => {
    const shown = await offsetsBeside(page);
    expect(shown.length).toBeGreaterThan(30);
    const mnemonics = ["LdaZero", "Return", "JumpIfTrue"];
    const offsets = shown.map((it) => Number.parseInt(it, 10));
    expect(shown).toEqual(offsets.map((offset) => `${offset} ${mnemonics[offset % 4]}`));
  };
  await expectAligned();

  const [line, margin] = [await currentLine(page).boundingBox(), page.locator(".offset-gutter")];
  const number = async () =>
    Number((await panel(page, "Live registers").innerText()).match(/@(\d+)/)[1]);
  const before = await number();
  await page.mouse.click((await margin.boundingBox()).x + 5, line.y + 3.5 * line.height);
  await expect.poll(number).toBe(before + 4);
  await expectAligned();
});

test("after the cursor leaps, every line that comes into view is drawn", async ({ page }) => {
  await openListing(page, `Ldar a0\n${"Negate\n".repeat(600)}Return`);
  const scroller = page.locator(".bytecode-editor .cm-scroller");
  const stepTo = async (step: number) => {
    const before = await sentence(page).textContent();
    await goToStep(page, step);
    await expect(sentence(page)).not.toHaveText(before ?? "");
    await expect(currentLine(page)).toBeInViewport();
    await expect.poll(() => blanksInView(page), { message: `step ${step}` }).toBe(0);
  };
  for (const step of [100, 99, 85, 140, 400, 401, 415]) await stepTo(step);
  await expect(scroller.locator(".blank").first()).toBeAttached();
  await scroller.evaluate((pane) => pane.scrollBy(0, -450));
  await expect(scroller.locator(".blank")).toHaveCount(0);

  await stepTo(200);
  await page.setViewportSize({ width: 1440, height: 1400 });
  await expect.poll(() => blanksInView(page)).toBe(0);
});
