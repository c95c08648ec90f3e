import { expect, type Page, test } from "@playwright/test";
import { drop, dumpsKept } from "./support/files.ts";
import { dumpOf } from "./support/listings.ts";
import { editor, linkTo, openListing, script, slider, typeAtTop } from "./support/page.ts";

const LARGE_SCRIPT = `function negate(x) { return -x; }\n${"// padding\n".repeat(12_000)}// the end`;

const picker = (page: Page) => page.getByRole("button", { name: /^Function / });

/** The next step is taken while the reload waits for the server, which answers once the address shows it. */
async function reloadWhileStepping(page: Page): Promise<void> {
  await slider(page).fill("1");
  await expect(page).toHaveURL(/step=/);
  const rewritten = page.waitForEvent("console", (message) => message.text() === "rewritten");
  await page.route("/", (route) => rewritten.then(() => route.continue()));
  await slider(page).evaluate((input: HTMLInputElement) => {
    const replaceState = history.replaceState.bind(history);
    const address = location.href;
    history.replaceState = (...args) => {
      replaceState(...args);
      if (location.href !== address) console.log("rewritten");
    };
    addEventListener("beforeunload", () => {
      input.value = "2";
      input.dispatchEvent(new Event("input", { bubbles: true }));
    });
  });
  await page.reload();
}

/** As on a full disk, the request is taken and it is the transaction that fails. */
async function failWrites(page: Page): Promise<void> {
  await page.evaluate(() => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...args) {
      const request = put.apply(this, args);
      request.addEventListener("success", () => this.transaction.abort());
      return request;
    };
    // A transaction that has begun to commit cannot be aborted.
    IDBTransaction.prototype.commit = () => {};
  });
}

test.beforeEach(({ page }) => openListing(page, "Ldar a0\nAddSmi [1], [0]\nReturn"));

test("a reload straight after typing keeps the text, even broken", async ({ page }) => {
  await typeAtTop(page, "Unfinished thought\n");
  await page.reload();
  await expect(editor(page)).toContainText("Unfinished thought");
});

test("a reload returns to the step", async ({ page }) => {
  await expect(page).toHaveURL(/data=/);
  await slider(page).fill("2");
  await expect(page).toHaveURL(/step=/);
  await page.reload();
  await expect(slider(page)).toHaveValue("2");
});

test("a slow reload keeps what changed while it waited, and the picker", async ({ page }) => {
  await drop(page, "dump.txt", dumpOf(3));
  await page.getByRole("dialog").getByRole("option", { name: "part1" }).click();
  await expect(picker(page)).toContainText("part1");
  await expect.poll(() => dumpsKept(page)).toBe(1);
  await reloadWhileStepping(page);
  await expect(picker(page)).toContainText("part1");
  await expect(slider(page)).toHaveValue("2");
});

test("a link opened afresh in the same tab wins over the text that was there", async ({ page }) => {
  await typeAtTop(page, "// mine\n");
  await openListing(page, "LdaNull\nReturn");
  await expect(editor(page)).toContainText("LdaNull");
  await page.goto(await linkTo("LdaTrue\nReturn"));
  await page.reload();
  await expect(editor(page)).toContainText("LdaTrue");
});

test("a dump that the browser fails to keep is reported, before and after", async ({ page }) => {
  await failWrites(page);
  await drop(page, "dump.txt", dumpOf(3));
  await expect(page.getByText("would not store dump.txt")).toBeVisible();
  await page.reload();
  await expect(page.getByText("no longer has the file")).toBeVisible();
  await expect(page.getByRole("banner")).toContainText(/part\d/);
});

test("a large script survives a reload, though the database takes nothing", async ({ page }) => {
  await failWrites(page);
  await drop(page, "large.js", LARGE_SCRIPT);
  await expect(editor(page)).toContainText("Negate");
  await page.reload();
  await script(page).press("ControlOrMeta+End");
  await expect(script(page)).toContainText("// the end");
});
