import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { firstLoad } from "../../benches/first-load.ts";
import { SITE } from "../../scripts/build/steps.ts";
import { test } from "./support/static-host.ts";

test("the first picture loads only the first engine", async ({ page, staticSite }) => {
  const files = await firstLoad(page, staticSite);
  const engines = [...files.keys()].filter((file) => file.endsWith(".wasm"));
  const first = readFileSync("build/first/borescope_bg.wasm");
  expect(engines.map((file) => readFileSync(join(SITE, file)).equals(first))).toEqual([true]);
});
