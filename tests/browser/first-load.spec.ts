import { expect } from "@playwright/test";
import { FIRST_LOAD_LIMIT, firstLoad } from "../../benches/first-load.ts";
import { test } from "./support/static-host.ts";

// This holds for `npm run build`, which `npm test` runs, and not for `npm run build:dev`.
test("the first load is within its limit", async ({ page, staticSite }) => {
  const files = await firstLoad(page, staticSite);
  expect([...files.keys()].some((file) => file.includes("wasm"))).toBe(true);
  const total = [...files.values()].reduce((sum, bytes) => sum + bytes);
  expect(total, JSON.stringify([...files])).toBeLessThanOrEqual(FIRST_LOAD_LIMIT);
});
