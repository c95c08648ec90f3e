/** What the tests of the Run tab do to the page. */

import { expect, type Page } from "@playwright/test";
import { BLANK_SCENE } from "../../../link/scene.ts";
import { linkTo, panel, sentence } from "./page.ts";

export const outcome = (page: Page) => page.getByRole("status", { name: "Outcome" });
export const callField = (page: Page) => page.getByRole("textbox", { name: "Call", exact: true });
export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const row = (page: Page, place: string, within = "Registers") =>
  panel(page, within).locator(`[data-place="${place}"]`).first();
export const node = (page: Page, text: string | RegExp) =>
  page.locator(".graph-node").filter({ hasText: text });

export function linkToRun(source: string, call = "", changes = {}): Promise<string> {
  const options = { ...BLANK_SCENE.options, reads: "optimized" };
  return linkTo("", { input: "source", source, options, tab: "run", extras: { call }, ...changes });
}

export async function openRun(page: Page, source: string, call = "", changes = {}) {
  await page.goto("about:blank");
  await page.goto(await linkToRun(source, call, changes));
  await expect(sentence(page)).not.toBeEmpty({ timeout: 40_000 });
}

export async function typeCall(page: Page, call: string, field = callField(page)) {
  await field.fill(call);
  await field.press("Enter");
}

/** Steps forwards until the sentence says something. */
export async function stepUntil(page: Page, text: string): Promise<void> {
  await page.waitForFunction((wanted) => {
    const range = document.querySelector<HTMLInputElement>("input[aria-label=Step]");
    const shown = document.querySelector(".run-state [data-step]")?.getAttribute("data-step");
    if (Number(shown) + 1 !== range.valueAsNumber) return false;
    if (document.querySelector(".sentence").textContent.includes(wanted)) return true;
    if (range.value === range.max) throw new Error(`no step says ${wanted}`);
    range.stepUp();
    range.dispatchEvent(new Event("input"));
    return false;
  }, text);
}
