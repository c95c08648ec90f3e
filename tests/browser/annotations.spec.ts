/** A note, a feedback choice or an OSR entry stays on its instruction, and a name on its variable. */

import { expect, type Page, test } from "@playwright/test";
import {
  button,
  chooseExample,
  currentLine,
  editor,
  functionName,
  goToStep,
  openAddress,
  openExample,
  openSource,
  panel,
  placeCaret,
  replaceText,
  script,
  sentence,
  slider,
} from "./support/page.ts";

const ARITHMETIC = "function f(a,b,c){ let x=a+b; let y=x*c; return y-a+b/c; }";
const LOOP = `function total(n) {
  let s = 0;
  for (let i = 0; i < n; i++) s += i;
  return s;
}`;

const notes = (page: Page) => panel(page, "Notes").getByRole("listitem");
const adrift = (page: Page) => panel(page, "Annotations without a place");
const register = (page: Page, name: string) =>
  panel(page, "Environment").locator(`[data-register="${name}"] dt`);

async function stepTo(page: Page, mnemonic: string): Promise<void> {
  await editor(page).getByText(mnemonic, { exact: true }).first().click();
}

/** Does something that changes the number of steps, and waits for its result. */
async function changing(page: Page, act: () => Promise<void>): Promise<void> {
  const steps = await slider(page).getAttribute("max");
  await act();
  await expect(slider(page)).not.toHaveAttribute("max", steps);
}

async function expectBackEdgeNote(page: Page): Promise<void> {
  await goToStep(page, 1);
  await notes(page).filter({ hasText: "The back edge" }).getByRole("button").click();
  await expect(sentence(page)).toContainText(/JumpLoop.*closes the loop/);
  await expect(currentLine(page)).toContainText("JumpLoop");
}

async function expectOnlySubSpeculates(page: Page): Promise<void> {
  await stepTo(page, "Mul");
  await expect(sentence(page)).toContainText("JSMultiply");
  await stepTo(page, "Sub");
  await expect(sentence(page)).toContainText(/Speculative\w+Subtract/);
}

for (const [example, open] of [
  ["source", (page) => openExample(page, "loop-phi")],
  ["a link of version 1", (page) => openAddress(page, "./#v=1&example=loop-phi.1")],
]) {
  test.describe(`a note in ${example}`, () => {
    test.beforeEach(({ page }) => open(page));

    test("stays through As given and Optimized", async ({ page }) => {
      for (const reads of ["As given", "Optimized"]) {
        await changing(page, () => button(page, reads).click());
        await expectBackEdgeNote(page);
      }
    });

    test("stays when a bytecode is inserted", async ({ page }) => {
      await placeCaret(editor(page), "GetKeyedProperty");
      await page.keyboard.press("Enter");
      await page.keyboard.press("ArrowUp");
      await changing(page, () => page.keyboard.insertText("Debugger"));
      await expectBackEdgeNote(page);
    });

    test("stays through a space, a statement and their undoing", async ({ page }) => {
      await placeCaret(script(page), "let s");
      await page.keyboard.type(" ");
      await expect(panel(page, "Notes")).toContainText("A loop and its phis (edited)");
      await changing(page, () => page.keyboard.insertText("let k = n * 3; "));
      await expect(notes(page)).toHaveCount(3);
      await expectBackEdgeNote(page);

      for (const _ of [1, 2]) await script(page).press("ControlOrMeta+Z");
      await expect(editor(page)).not.toContainText("MulSmi [3]");
      await expect(panel(page, "Notes")).not.toContainText("edited");
      await expectBackEdgeNote(page);
    });
  });
}

test("a note whose instruction is gone says so, through a reload, until it is back", async ({
  page,
}) => {
  await openExample(page, "loop-phi");
  const note = notes(page).filter({ hasText: "The body adds" });
  await replaceText(script(page), "+=", "=");
  await expect(note).toContainText("Its instruction is gone.");
  await page.reload();
  await expect(note).toContainText("Its instruction is gone.");
  await placeCaret(script(page), "= a[i]");
  await page.keyboard.type("+");
  await expect(note).not.toContainText("gone");
  await note.getByRole("button").click();
  await expect(sentence(page)).toContainText("s₂ = s₁ + t₃");
});

test("feedback stays on its operation, and is kept while that is gone", async ({ page }) => {
  await openSource(page, ARITHMETIC);
  await stepTo(page, "Sub");
  await page.getByLabel("Feedback of Sub").selectOption("SignedSmall");
  await expectOnlySubSpeculates(page);
  await changing(page, () => button(page, "As given").click());
  await expectOnlySubSpeculates(page);
  await changing(page, () => replaceText(script(page), "a+b", "a+b+1"));
  await expectOnlySubSpeculates(page);

  await replaceText(script(page), "-a", "");
  await expect(adrift(page)).toContainText(/SignedSmall.*Its instruction is gone/);
  await expect(page.getByRole("tabpanel")).not.toContainText("Speculative");
  await page.keyboard.press("ControlOrMeta+Z");
  await expect(adrift(page)).toBeHidden();
  await expectOnlySubSpeculates(page);
});

test("an OSR entry stays on its loop", async ({ page }) => {
  await openSource(page, LOOP);
  await page.getByLabel("Entry").selectOption({ index: 1 });
  const expectEntry = async () => {
    await goToStep(page, 1);
    await expect(sentence(page)).toContainText("OSR enters a running loop");
    await expect(editor(page).locator(".osr-button[aria-pressed=true]")).toHaveCount(1);
  };
  await expectEntry();
  await changing(page, () => button(page, "As given").click());
  await expectEntry();
  await changing(page, () => replaceText(script(page), "+= i", "+= i * n"));
  await expectEntry();
});

test("a name stays on its variable, and is kept while that is gone", async ({ page }) => {
  await openSource(page, LOOP);
  await page.keyboard.press("F2");
  await page.getByRole("textbox", { name: "r0" }).fill("running");
  await page.getByRole("textbox", { name: "r1" }).fill("counter");
  await page.keyboard.press("Enter");
  await placeCaret(script(page), "let s");
  await page.keyboard.type("let k = n * 3; ");
  await expect(register(page, "r0")).toHaveText("r0 k");
  await expect(register(page, "r1")).toHaveText("r1 running");
  await expect(register(page, "r2")).toHaveText("r2 counter");

  await replaceText(script(page), "let s = 0;", "");
  await expect(adrift(page)).toContainText(/running.*Its variable is gone/);
  await expect(register(page, "r1")).toHaveText("r1 counter");
});

test("a note waits in its function while another is shown", async ({ page }) => {
  await openSource(page, `${LOOP}\nfunction other(x) { return -x; }`);
  await stepTo(page, "Inc");
  await button(page, "Pin a note to this step").click();
  await page.getByRole("textbox", { name: "Note" }).fill("Counts up.");
  await button(page, "Done").click();
  await placeCaret(script(page), "-x");
  await expect(notes(page)).toContainText("It is in total, on line 1.");
  await notes(page).getByRole("button").click();
  await expect(functionName(page)).toHaveText("total");
  await expect(currentLine(page)).toContainText("Inc");
});

test.describe("the note dialog", () => {
  test.beforeEach(({ page }) => openExample(page, "loop-phi"));
  const field = (page: Page) => page.getByRole("textbox", { name: "Note" });

  test("pins one note, though playback was running", async ({ page }) => {
    const before = await notes(page).allTextContents();
    await goToStep(page, 1);
    await page.getByRole("combobox", { name: "Speed" }).selectOption("4");
    await button(page, "Play").click();
    await page.keyboard.press("a");
    await field(page).pressSequentially("Typed slowly.", { delay: 80 });
    await button(page, "Done").click();
    const after = await notes(page).allTextContents();
    expect(after.filter((text) => !before.includes(text))).toEqual([
      expect.stringContaining("Typed slowly."),
    ]);
  });

  test("closes on Back, and leaves the earlier example's notes alone", async ({ page }) => {
    const before = await notes(page).allTextContents();
    await chooseExample(page, "A diamond and its phi");
    await page.keyboard.press("a");
    await field(page).fill("About the diamond.");
    await page.goBack();
    await expect(page.getByRole("dialog")).toBeHidden();
    await expect(notes(page)).toHaveText(before);
    await page.goForward();
    await expect(notes(page).first()).toContainText("About the diamond.");
  });

  test("keeps a retyped note in its place, and moves one", async ({ page }) => {
    await page.keyboard.press("a");
    await field(page).clear();
    await field(page).pressSequentially("Anew.");
    await expect(notes(page)).toContainText(["Anew.", "Go back", "The body"]);
    await button(page, "Move later").click();
    await expect(notes(page)).toContainText(["Go back", "Anew.", "The body"]);
  });
});
