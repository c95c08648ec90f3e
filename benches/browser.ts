/** The built site on a plain file host, in Chromium. */

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { chromium, type Page } from "@playwright/test";
import sirv from "sirv";
import { SITE } from "../scripts/build/page.ts";
import { CHROMIUM_FLAGS, findOrInstallChromium } from "../scripts/setup/chromium.ts";

export async function withPage<T>(use: (page: Page) => Promise<T>): Promise<T> {
  const browser = await chromium.launch({
    executablePath: findOrInstallChromium(),
    args: CHROMIUM_FLAGS,
  });
  const server = createServer(sirv(SITE)).listen(0, "127.0.0.1");
  try {
    await once(server, "listening");
    const baseURL = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    return await use(
      await browser.newPage({
        baseURL,
        viewport: { width: 1440, height: 900 },
        reducedMotion: "reduce",
      }),
    );
  } finally {
    await browser.close();
    server.close();
  }
}
