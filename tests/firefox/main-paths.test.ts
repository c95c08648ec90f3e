/** One visit in Firefox, in order. Playwright drives only its own build of it, so this is Puppeteer. */

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import puppeteer, { type Browser, type Page } from "puppeteer-core";
import { findFirefox } from "../../scripts/setup/firefox.ts";
import { hostPost, hostSite } from "../browser/support/hosts.ts";

const SOURCE = "function triple(n) { let s = 0; for (let i = 0; i < 3; i++) s += n; return s; }";
const SENTENCE = "[aria-label='What happened']";
const SLIDER = "input[aria-label=Step]";

const read = (view, selector, property = "textContent") =>
  view.$eval(selector, (element, name) => element[name], property);

const shows = (view, selector, text) =>
  view.waitForFunction(
    (wanted, part) => document.querySelector(wanted)?.textContent.includes(part),
    { polling: 50 },
    selector,
    text,
  );

describe("in Firefox", () => {
  let browser: Browser;
  let site: Awaited<ReturnType<typeof hostSite>>;
  let page: Page;
  /** What Share gave, and what the page showed then. */
  let [link, embedCode, step, sentence] = ["", "", "", ""];
  const press = (text) => page.locator(`button::-p-text(${text})`).click();

  before(async () => {
    site = await hostSite();
    browser = await puppeteer.launch({
      browser: "firefox",
      executablePath: findFirefox(),
      defaultViewport: { width: 1280, height: 800 },
      timeout: 120_000,
    });
    page = await browser.newPage();
    await page.goto(site.address);
  });
  after(async () => {
    site?.close();
    await browser?.close();
  });

  test("typed source is compiled and drawn", async () => {
    await page.waitForSelector(".graph-node");
    await press("Open");
    await press("Write JavaScript");
    await page.waitForSelector("[aria-label=JavaScript]:focus");
    await page.keyboard.type(SOURCE);
    await shows(page, ".function-name", "triple");
    await shows(page, "[aria-label=Bytecode]", "JumpLoop");
    await shows(page, ".graph-stage", "= φ(0, ");
  });

  test("the keys step", async () => {
    await page.keyboard.press("Escape");
    await page.keyboard.press("Home");
    await shows(page, ".step-count", "1 / ");
    await page.keyboard.press("ArrowRight");
    await shows(page, SENTENCE, "LdaZero");
    assert.equal(await read(page, SLIDER, "value"), "2");
  });

  test("a call runs", async () => {
    await page.click("#tab-run");
    await page.locator(".run-call input").fill("triple(14)");
    await page.keyboard.press("Enter");
    await shows(page, "[aria-label=Outcome]", "42");
  });

  test("Share copies a link to the step", async () => {
    await page.click("#tab-liveness");
    await page.keyboard.press("Home");
    await page.click("[aria-label='Next step']");
    await shows(page, ".step-count", "2 / ");
    await press("Share");
    await shows(page, "dialog", "Copied.");
    [step, sentence] = [await read(page, SLIDER, "value"), await read(page, SENTENCE)];
    link = await read(page, "[aria-label=Link]", "value");
    embedCode = await read(page, "[aria-label='Embed code']", "value");
    await page.keyboard.press("Escape");

    const other = await browser.newPage();
    await other.goto("data:text/html,<textarea></textarea>");
    await other.click("textarea");
    const modifier = process.platform === "darwin" ? "Meta" : "Control";
    await other.keyboard.down(modifier);
    await other.keyboard.press("v");
    await other.keyboard.up(modifier);
    assert.equal(await read(other, "textarea", "value"), link);
    await other.goto(link);
    await shows(other, SENTENCE, sentence);
    await other.close();
  });

  test("a reload keeps the text and the step", async () => {
    await page.bringToFront();
    await page.reload();
    await shows(page, SENTENCE, sentence);
    await shows(page, "[aria-label=JavaScript]", SOURCE);
    assert.equal(await read(page, SLIDER, "value"), step);
  });

  test("the embed code shows the step, and neither widens nor scrolls its host", async (t) => {
    // Most of the frame is below the fold, so a careless scroll inside it would move the host.
    const post = await hostPost(embedCode, 700);
    t.after(post.close);
    await page.setViewport({ width: 700, height: 800 });
    await page.goto(post.address);
    const frame = await (await page.$("iframe")).contentFrame();
    await shows(frame, SENTENCE, sentence);
    await frame.waitForSelector(".liveness-cursor");
    const host = await page.$eval("html", (it) => [it.scrollTop, it.scrollWidth - it.clientWidth]);
    assert.deepEqual(host, [0, 0]);
  });
});
