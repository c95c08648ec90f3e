/** The stopwatch starts inside the page, and so cannot see a key wait for the browser to pass it on. */

import { setTimeout as pause } from "node:timers/promises";
import type { Page } from "@playwright/test";

const PRESSES = 45;
const REPEAT_MS = 33;

/** Holds the right arrow down, and gives the ms within which nine in ten presses reached the page. */
export async function heldKeyDelay(page: Page): Promise<number> {
  const arrived = await page.evaluateHandle(() => {
    const times: number[] = [];
    addEventListener("keydown", () => times.push(Date.now()), true);
    return times;
  });
  const sent: number[] = [];
  const presses = [];
  while (sent.length < PRESSES) {
    sent.push(Date.now());
    presses.push(page.keyboard.down("ArrowRight"));
    await pause(REPEAT_MS);
  }
  await Promise.all([...presses, page.keyboard.up("ArrowRight")]);
  const delays = (await arrived.jsonValue()).map((time, at) => time - (sent[at] ?? Number.NaN));
  return delays.sort((a, b) => a - b)[Math.floor(0.9 * PRESSES)] ?? Number.NaN;
}
