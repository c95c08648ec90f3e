/** What earlier releases left in a browser or in a link opens whole. The samples are frozen. */

import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import {
  button,
  editor,
  functionName,
  openAddress,
  panel,
  script,
  search,
} from "./support/page.ts";
import { test } from "./support/static-host.ts";

const sample = (name: string) => readFileSync(`tests/fixtures/links/${name}`, "utf8").trim();

/** Fills the site's storage from a page that is not Borescope. In a sample, `bytes` is text. */
async function store(page: Page, site: string, version: number): Promise<void> {
  await page.goto(new URL("/elsewhere", site).href);
  await page.evaluate(
    async ([version, { sessionStorage: tab, localStorage: lasting, ...stores }]) => {
      Object.assign(sessionStorage, tab);
      Object.assign(localStorage, lasting);
      const opening = indexedDB.open("borescope", version);
      opening.onupgradeneeded = () => {
        for (const [name, records] of Object.entries({ dumps: {}, ...stores })) {
          const created = opening.result.createObjectStore(name);
          for (const [key, record] of Object.entries(records)) {
            const bytes = new TextEncoder().encode(record.bytes).buffer;
            if (record.bytes) record.bytes = version === 1 ? new Blob([bytes]) : bytes;
            created.put(record, key);
          }
        }
      };
      await new Promise((resolve) => opening.addEventListener("success", resolve));
      opening.result.close();
    },
    [version, JSON.parse(sample(`v${version}-storage.json`))],
  );
  await page.goto(site);
}

async function openRecent(page: Page, name: string): Promise<void> {
  await button(page, "Open").click();
  await panel(page, "Recent").getByRole("button", { name }).first().click();
}

async function pick(page: Page, name: string): Promise<void> {
  await page.getByRole("button", { name: /^Function / }).click();
  await search(page).fill(name);
  await search(page).press("Enter");
  await expect(functionName(page)).toHaveText(name);
}

test("version 1's drafts, dumps and scripts open", async ({ page, staticSite }) => {
  await store(page, staticSite, 1);
  await button(page, "Continue with it").click();
  await expect(script(page)).toContainText("return a * b");
  await pick(page, "keptNot");
  await expect(editor(page)).toContainText("BitwiseNot");
  await expect(script(page)).toContainText("return ~a");

  await openRecent(page, "keptTwo");
  await expect(panel(page, "Notes")).toContainText("It negates.");
  await expect(panel(page, "Environment")).toContainText("a0 width");
  await pick(page, "keptOne");
  await expect(editor(page)).toContainText("AddSmi");

  await page.goto(new URL("/elsewhere", staticSite).href);
  await page.evaluate(
    (site) => history.pushState({ entry: "m3a0aaaaaaaaaa" }, "", site),
    staticSite,
  );
  await page.reload();
  await expect(editor(page)).toContainText("Return // typed");
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Liveness");
});

test("version 2's drafts and files open", async ({ page, staticSite }) => {
  await store(page, staticSite, 2);
  await button(page, "Continue with it").click();
  await expect(script(page)).toContainText("return ~a");
  await expect(editor(page)).toContainText("BitwiseNot");

  await openRecent(page, "dump.txt");
  await expect(panel(page, "Environment")).toContainText("a0 width");
  await pick(page, "keptOne");
});

test("a link of version 1 opens with its texts, tab and notes", async ({ page }) => {
  const { source, notes } = JSON.parse(sample("v1-scene.json"));
  await openAddress(page, `./#${sample("v1-link.txt")}`);
  await expect(editor(page)).toContainText("größer ≥ 😀");
  await expect(script(page)).toHaveText(source);
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Liveness");
  await expect(panel(page, "Notes").getByRole("listitem")).toContainText(
    notes.map(({ text }) => text),
  );
});
