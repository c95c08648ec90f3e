import { chromium } from "@playwright/test";
import { announce, attempt, fail, findOnPath, installWithApt, isExecutable } from "./process.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
const DOWNLOAD_TIME_LIMIT_MS = 300_000;

/** Flags that keep Chromium from calling home. */
export const CHROMIUM_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-sync"];

export function findChromium(): string | undefined {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  const candidates = [...NAMES.map(findOnPath), MAC_CHROME, chromium.executablePath()];
  return candidates.find((path) => path !== undefined && isExecutable(path));
}

export function findOrInstallChromium(): string {
  if (!findChromium()) install();
  return findChromium() ?? fail("Install Chromium, or set CHROMIUM to a Chrome executable.");
}

function install(): void {
  announce("Installing Chromium");
  if (installWithApt("chromium")) return;
  const playwright = "node_modules/@playwright/test/cli.js";
  attempt(process.execPath, [playwright, "install", "chromium"], {
    timeout: DOWNLOAD_TIME_LIMIT_MS,
  });
}
