import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { readCapture } from "../../scripts/examples/published.ts";
import { printBytecode } from "./support/listings.ts";
import {
  EXAMPLES,
  editor,
  exampleId,
  goToStep,
  openAddress,
  openExample,
  openListing,
  panel,
  paste,
  sentence,
  slider,
} from "./support/page.ts";
import { test } from "./support/static-host.ts";

async function share(page: Page): Promise<string> {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByText("Copied.")).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}

async function exported(page: Page, format: string): Promise<string> {
  await page.getByRole("button", { name: "Export" }).click();
  const download = page.waitForEvent("download");
  await page
    .getByRole("dialog")
    .getByRole("button", { name: new RegExp(`^${format}`) })
    .click();
  return readFileSync(await (await download).path(), "utf8");
}

test("a link restores the selection, names and notes", async ({ page, context }) => {
  await openListing(page, "Ldar a0\nAddSmi [1], [0]\nStar r0\nReturn");
  await goToStep(page, 3);
  await page.getByRole("button", { name: "Name registers" }).click();
  await page.getByRole("textbox", { name: "a0" }).fill("width");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Pin a note" }).click();
  await page.getByRole("textbox", { name: "Note" }).fill("The addition is generic.");
  await page.getByRole("button", { name: "Done" }).click();
  await panel(page, "Environment").getByRole("button", { name: "JSAdd" }).first().click();
  await goToStep(page, 4);
  await expect(page).toHaveURL(/step=5\.0/);

  const reader = await context.newPage();
  await openAddress(reader, await share(page));
  const environment = panel(reader, "Environment");
  await expect(environment).toContainText("a0 width");
  await expect(environment.getByRole("button", { pressed: true }).first()).toContainText("JSAdd");
  await expect(slider(reader)).toHaveValue("4");
  await reader.getByRole("button", { name: "The addition is generic." }).click();
  await expect(sentence(reader)).toContainText("AddSmi");
});

test("Share writes to the clipboard within the click itself, as Safari requires", async ({
  page,
}) => {
  await openExample(page, "diamond");
  await page.evaluate(() => {
    const write = navigator.clipboard.write.bind(navigator.clipboard);
    navigator.clipboard.write = (items) =>
      window.event?.type === "click" ? write(items) : Promise.reject(new Error("too late"));
  });
  expect(await share(page)).toContain(`example=${exampleId("diamond")}`);
});

test("a function of 40 bytecodes or more fits in 1,000 characters", async ({ page }) => {
  const source = `function longestRun(items, wanted) {
    let best = 0, run = 0;
    for (let i = 0; i < items.length; i++) {
      if (items[i].kind === wanted) run++; else run = 0;
      best = Math.max(best, run);
    }
    return best;
  }`;
  const listing = printBytecode(source, "longestRun");
  expect(listing.match(/ @ +\d+ : /g)?.length).toBeGreaterThanOrEqual(40);
  await openAddress(page, "./");
  await paste(page, listing);
  await expect(page.getByRole("banner")).toContainText("longestRun");
  expect((await share(page)).length).toBeLessThan(1000);
  await expect(page.getByText("too long for chat")).toBeHidden();
});

test("a long link comes with a warning", async ({ page }) => {
  await openListing(page, `// ${randomBytes(2000).toString("hex")}\nLdaZero\nReturn`);
  await share(page);
  await expect(page.getByRole("alert")).toContainText("too long for chat");
});

test("a long address waits until the steps stop, or the page is left", async ({ page }) => {
  await page.clock.install();
  await openListing(
    page,
    `// ${randomBytes(20_000).toString("hex")}\n${"Debugger\n".repeat(20)}Return`,
  );
  const stepAndWait = async (step: number) => {
    await goToStep(page, step);
    await page.clock.runFor(120);
    await expect(page.locator(".step-count")).toHaveText(new RegExp(`^${step} /`));
  };
  const linkedOffset = () => /[#&]step=(\d+)/.exec(page.url())?.[1];

  await stepAndWait(2);
  await expect.poll(linkedOffset).toBe("0");
  await page.clock.pauseAt(Date.now() + 60_000);
  for (const step of [3, 4, 5, 6, 7, 8, 9]) await stepAndWait(step);
  expect(linkedOffset()).toBe("0");
  await expect.poll(() => page.clock.runFor(100).then(linkedOffset)).toBe("7");

  await stepAndWait(10);
  await expect
    .poll(() => page.evaluate(() => dispatchEvent(new Event("blur"))).then(linkedOffset))
    .toBe("8");
});

test("every example opens on its first note, with a short link", async ({ page }) => {
  test.slow();
  await openAddress(page, "./");
  for (const { id, title } of EXAMPLES) {
    await page.getByRole("button", { name: "Examples" }).click();
    await page.getByRole("dialog").getByText(title, { exact: true }).click();
    // One that comes with a trace or a log also holds the part of that which is in view.
    const hasFile = Object.keys(readCapture(id).extras).some((key) => key.endsWith("Example"));
    const end = hasFile ? "" : "$";
    const short = new RegExp(`#v=2&example=${id}&tab=\\w+&step=[-\\d.]+${end}`);
    await expect(page).toHaveURL(short);
    const notes = panel(page, "Notes").getByRole("listitem").getByRole("button");
    await expect(notes.first()).toBeVisible();
    for (const note of await notes.all()) {
      await expect(note).toHaveAttribute("aria-current", "step");
      await page.keyboard.press("]");
    }
    await expect(panel(page, "Problems")).toBeHidden();
    await expect(page).toHaveURL(short);
  }
});

test("the embed code shows the compact page", async ({ page, staticSite }) => {
  await openExample(page, "diamond");
  await share(page);
  const code = await page.getByRole("textbox", { name: "Embed code" }).inputValue();
  // A page of another origin, as a blog is.
  await page.goto(new URL("/post", staticSite).href);
  await page.setContent(code);
  const frame = page.frameLocator("iframe");
  await expect(frame.getByRole("status", { name: "What happened" })).toContainText("paths meet");
  await expect(frame.getByRole("button", { name: "Examples" })).toBeHidden();
  const whole = frame.getByRole("link", { name: "Borescope" });
  await expect(whole).toHaveAttribute("href", new RegExp(`/#v=2&example=${exampleId("diamond")}`));
});

test("the Export menu saves each format", async ({ page }) => {
  await openExample(page, "diamond");
  const { nodes } = JSON.parse(await exported(page, "JSON"));
  expect(nodes).toContainEqual(expect.objectContaining({ opcode: "Phi" }));
  expect(JSON.parse(await exported(page, "Turbolizer")).phases[0].type).toBe("graph");
  expect(await exported(page, "DOT")).toMatch(/^digraph.*JSLessThan/s);
  expect(await exported(page, "SVG")).toMatch(/<svg.*JSLessThan/s);
});

test("markup in a link stays text, in the page and in a picture", async ({ page }) => {
  const markup = "<img src=x id=injected>";
  const listing = printBytecode(`function marked(o) { return o["${markup}"]; }`, "marked");
  await openListing(page, listing.replaceAll("marked", markup), {
    source: markup,
    names: { a0: markup },
    notes: [{ place: { pass: "graph", offset: 0, occurrence: 0 }, text: markup }],
  });
  for (const shown of [
    editor(page),
    panel(page, "Notes"),
    panel(page, "Environment"),
    page.getByRole("banner"),
  ]) {
    await expect(shown).toContainText(markup);
  }
  await expect(page.locator("#injected")).toHaveCount(0);
  const picture = await exported(page, "SVG");
  expect(picture).toContain("&lt;img");
  expect(picture).not.toContain("<img");
});
