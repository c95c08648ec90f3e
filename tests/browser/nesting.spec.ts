import { statSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { NESTINGS } from "../command/compiler/nesting.ts";
import { openSource, script, sentence } from "./support/page.ts";

/** Those that need the most stack for each level, and nearly as many levels as are accepted. */
const HEAVIEST: Record<string, number> = {
  "«(»a«)»": 195,
  "«if (a) »;": 495,
  "«if (a) b; else »;": 990,
  "«for (let b = 0; ; ) »() => b": 98,
  "a«.a»": 990,
};

const sizeOf = (build: string) => statSync(`build/${build}/borescope_bg.wasm`).size;
test.skip(sizeOf("wasm") === sizeOf("first"), "the unoptimized engine needs more stack");

for (const { shape, write } of NESTINGS) {
  const levels = HEAVIEST[shape];
  if (!levels) continue;
  test(`the worker's stack holds ${shape} up to the limit`, async ({ page }) => {
    await openSource(page, write(levels), { tab: "generator", functionIndex: 0 });
    await expect(sentence(page)).toContainText("the top level");
    await script(page).fill(write(levels + 20));
    await expect(page.getByText("nested too deeply").first()).toBeVisible();
  });
}
