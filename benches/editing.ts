/** Edits to an open listing, each of which changes its graph. */

import type { Page } from "@playwright/test";
import { editor, slider } from "../tests/browser/support/page.ts";
import { openListing } from "./browser.ts";
import type { Subject } from "./subjects.ts";

/** Gives a function that adds a first instruction, and on its next call takes it away again. */
export async function openForEditing(
  page: Page,
  { listing }: Subject,
): Promise<() => Promise<void>> {
  await openListing(page, listing);
  await editor(page).focus();
  await page.keyboard.press("ControlOrMeta+Home");
  const header = listing.split("\n").findIndex((line) => line.includes(" @ "));
  for (let line = 0; line < header; line++) await page.keyboard.press("ArrowDown");

  // A typed edit would also fill Chromium's own undo stack, which keeps DOM nodes.
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate(() => navigator.clipboard.writeText("Debugger\n"));

  let added = false;
  return () => {
    added = !added;
    return changingSteps(page, added ? "ControlOrMeta+v" : "ControlOrMeta+z");
  };
}

/** Presses a key, and waits until the number of steps shows that it took effect. */
export async function changingSteps(page: Page, key: string): Promise<void> {
  const steps = await slider(page).getAttribute("max");
  await page.keyboard.press(key);
  await page.waitForFunction(
    (before) => document.querySelector("[aria-label=Step]")?.getAttribute("max") !== before,
    steps,
    // By default it would ask for every frame, and so add to the work that is timed.
    { polling: 50 },
  );
}
