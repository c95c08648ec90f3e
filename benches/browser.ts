/** The built site on a plain file host, in Chromium. */

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { chromium, type Page } from "@playwright/test";
import sirv from "sirv";
import { SITE } from "../scripts/build/steps.ts";
import { CHROMIUM_FLAGS, findOrInstallChromium } from "../scripts/setup/chromium.ts";
import { linkTo, sentence } from "../tests/browser/support/page.ts";

export async function withPage<T>(use: (page: Page) => Promise<T>): Promise<T> {
  const browser = await chromium.launch({
    executablePath: findOrInstallChromium(),
    args: CHROMIUM_FLAGS,
  });
  const server = createServer(sirv(SITE)).listen(0, "127.0.0.1");
  try {
    await once(server, "listening");
    const baseURL = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    const viewport = { width: 1440, height: 900 };
    const page = await browser.newPage({ baseURL, viewport, reducedMotion: "reduce" });
    const errors: string[] = [];
    page.on("pageerror", ({ message }) => errors.push(message));
    // CodeMirror only logs a plugin's crash, and is then faster without it.
    page.on("console", (said) => said.text().includes("crashed") && errors.push(said.text()));
    const result = await use(page);
    if (errors.length > 0) throw new Error(`The page failed while it was timed: ${errors[0]}`);
    return result;
  } finally {
    await browser.close();
    server.close();
  }
}

/** Loads the page afresh, and waits for its first result for longer than a test would. */
export async function visit(page: Page, address: string): Promise<void> {
  await page.goto("about:blank");
  await page.goto(address);
  await sentence(page).filter({ hasText: /./ }).waitFor({ timeout: 120_000 });
}

export async function openListing(page: Page, listing: string): Promise<void> {
  await visit(page, await linkTo(listing));
}
