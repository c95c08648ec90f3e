/** Keystrokes in a file of real JavaScript, each of which changes the graph. */

import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { parse } from "acorn";
import { linkTo, script } from "../tests/browser/support/page.ts";
import { visit } from "./browser.ts";
import { changingSteps } from "./editing.ts";

export const FILE_LINES = 200;

export interface Spot {
  source: string;
  /** Just after a `return `. */
  caret: number;
  /** Of the function around it. */
  lines: number;
}

const linesOf = (text: string) => text.split("\n").length;

/** In the first 200 lines of acorn's expression parser: its median function, and its longest. */
export function spots(): [Spot, Spot] {
  const text = readFileSync(new URL(import.meta.resolve("acorn")), "utf8");
  const { body } = parse(text, { ecmaVersion: "latest", sourceType: "module" });
  const from = text.lastIndexOf("\n", text.indexOf(".parseExpression = function")) + 1;
  const statements = body.filter(({ start }) => start >= from);
  const last = statements.findIndex(({ end }) => linesOf(text.slice(from, end)) >= FILE_LINES);
  const source = text.slice(from, statements[last]?.end);
  const all = statements
    .slice(0, last + 1)
    .map(({ start, end }) => ({
      source,
      caret: text.lastIndexOf("return ", end) + "return ".length - from,
      lines: linesOf(text.slice(start, end)),
    }))
    .sort((a, b) => a.lines - b.lines);
  const [middle, longest] = [all[all.length >> 1], all.at(-1)];
  if (!middle || !longest) throw new Error("acorn has no parseExpression");
  return [middle, longest];
}

/** Gives a function that types a `~`, and on its next call deletes it. */
export async function openForTyping(page: Page, { source, caret }: Spot) {
  await visit(page, await linkTo("", { input: "source", source }));
  await script(page).press("ControlOrMeta+Home");
  const before = source.slice(0, caret).split("\n");
  for (const _ of before.slice(1)) await page.keyboard.press("ArrowDown");
  for (const _ of before.at(-1) ?? "") await page.keyboard.press("ArrowRight");
  let typed = false;
  return () => {
    typed = !typed;
    return changingSteps(page, typed ? "~" : "Backspace");
  };
}
