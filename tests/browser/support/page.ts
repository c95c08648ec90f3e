/** What the browser tests do to the page, as a user would. */

import { expect, type Locator, type Page } from "@playwright/test";
import { encodeLink } from "../../../link/codec.ts";
import { BLANK_SCENE, type Scene } from "../../../link/scene.ts";
import { newestOf, readMenu } from "../../../scripts/examples/published.ts";

export const EXAMPLES = readMenu();

export const slider = (page: Page) => page.getByRole("slider", { name: "Step" });
export const sentence = (page: Page) => page.getByRole("status", { name: "What happened" });
export const editor = (page: Page) => page.getByRole("textbox", { name: "Bytecode" });
export const script = (page: Page) => page.getByRole("textbox", { name: "JavaScript" });
export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const functionName = (page: Page) => page.getByRole("banner").locator(".function-name");
export const currentLine = (page: Page) => editor(page).locator("[aria-current=step]");
export const search = (page: Page) => page.getByRole("combobox", { name: "Search functions" });
export const panel = (page: Page, name: string): Locator =>
  page.getByRole("region", { name, exact: true });

/** Each offset in the margin, with the mnemonic that is level with it on screen. */
export const offsetsBeside = (page: Page) =>
  page.locator(".bytecode-editor").evaluate((pane) => {
    const mnemonics = [...pane.querySelectorAll(".token-mnemonic")];
    const column = pane.querySelector(".offset-gutter > :last-child > *")?.firstChild;
    if (!column) return [];
    return [...(column.textContent ?? "").matchAll(/\d+/g)].map(({ 0: offset, index }) => {
      const range = new Range();
      range.setStart(column, index);
      range.setEnd(column, index + 1);
      const { top } = range.getBoundingClientRect();
      const level = mnemonics.find((it) => Math.abs(it.getBoundingClientRect().top - top) < 3);
      return `${offset} ${level?.textContent}`;
    });
  });

/** The operators of some of the graph's boxes, sorted, since the boxes are in no order in the page. */
export const operatorsOf = async (boxes: Locator) =>
  (await boxes.locator(".opcode").allTextContents()).map((text) => text.trim()).sort();

export async function linkTo(listing: string, changes: Partial<Scene> = {}): Promise<string> {
  return `./#${await encodeLink({ ...BLANK_SCENE, listing, ...changes })}`;
}

/** Loads the page afresh, and waits for its first result. */
export async function openAddress(page: Page, address: string): Promise<void> {
  await page.goto("about:blank");
  await page.goto(address);
  await expect(sentence(page)).not.toBeEmpty();
}

/** Opens on the last step, unless `changes` name a place. */
export async function openListing(page: Page, listing: string, changes: Partial<Scene> = {}) {
  await openAddress(page, await linkTo(listing, changes));
}

/** The id of the newest capture of www/examples/sources/NAME. */
export const exampleId = newestOf;

export async function openExample(page: Page, name: string): Promise<void> {
  await openAddress(page, `./#v=1&example=${exampleId(name)}`);
}

export async function openSource(page: Page, source: string, changes: Partial<Scene> = {}) {
  const options = { ...BLANK_SCENE.options, reads: "optimized" as const };
  await openListing(page, "", { input: "source", source, options, ...changes });
}

/** Counts from 1, as the page does. */
export async function goToStep(page: Page, step: number): Promise<void> {
  await slider(page).fill(String(step));
}

export async function drawStep(page: Page, step: number) {
  const before = await sentence(page).textContent();
  await goToStep(page, step);
  await expect(sentence(page)).not.toHaveText(before ?? "");
}

export async function openTab(page: Page, name: string): Promise<void> {
  await page.getByRole("tab", { name }).click();
}

export async function typeAtTop(page: Page, text: string): Promise<void> {
  await editor(page).click();
  await page.keyboard.press("ControlOrMeta+Home");
  await page.keyboard.insertText(text);
}

/** Pastes into whatever has the focus. */
export async function paste(page: Page, text: string): Promise<void> {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("ControlOrMeta+V");
}

/** Puts the caret just before the first `text` in an editor, by keys. Its lines must be in view. */
export async function placeCaret(box: Locator, text: string): Promise<void> {
  await expect(box).toContainText(text);
  const lines = await box.locator(".cm-line").allTextContents();
  const row = lines.findIndex((line) => line.includes(text));
  expect(row, `a line with ${text}`).toBeGreaterThanOrEqual(0);
  await box.locator(".cm-line").nth(row).click();
  await box.press("End");
  const line = lines[row] ?? "";
  const after = line.length - line.indexOf(text);
  for (let count = 0; count < after; count++) await box.page().keyboard.press("ArrowLeft");
}

/** Types over the first `old`. */
export async function replaceText(box: Locator, old: string, text: string): Promise<void> {
  const { keyboard } = box.page();
  await placeCaret(box, old);
  for (const _ of old) await keyboard.press("Shift+ArrowRight");
  await (text ? keyboard.insertText(text) : keyboard.press("Delete"));
}

export async function chooseExample(page: Page, title: string): Promise<void> {
  await button(page, "Examples").click();
  await page.getByRole("dialog").getByText(title, { exact: true }).click();
  await expect(panel(page, "Notes")).toContainText(title);
}

export async function startWriting(page: Page, what = "JavaScript"): Promise<void> {
  await button(page, "Open").click();
  await button(page, `Write ${what}`).click();
}
