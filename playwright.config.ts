import { defineConfig } from "@playwright/test";
import { COMMAND } from "./scripts/build/steps.ts";
import { CHROMIUM_FLAGS, findChromium } from "./scripts/setup/chromium.ts";

const port = Number(process.env.PORT ?? 4173);

export default defineConfig({
  testDir: "tests/browser",
  testMatch: "*.spec.ts",
  workers: 1,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath: findChromium(), args: CHROMIUM_FLAGS },
  },
  webServer: { command: `node ${COMMAND} serve --no-open --port ${port}`, port },
});
