import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { SITE } from "../scripts/build/steps.ts";
import { visit } from "./browser.ts";

export function gzippedSize(file: string): number {
  return gzipSync(readFileSync(join(SITE, file))).length;
}

/** Each file that the page fetches until it is idle on its first example, and its gzipped bytes. */
export async function firstLoad(page: Page, address: string): Promise<Map<string, number>> {
  const fetched = new Set<string>();
  page.context().on("request", (request) => fetched.add(request.url()));
  await visit(page, address);
  await page.waitForLoadState("networkidle");
  const assets = [...fetched].flatMap((url) => /assets\/[^/]+$/.exec(url) ?? []);
  return new Map(["index.html", ...assets].map((file) => [file, gzippedSize(file)]));
}
