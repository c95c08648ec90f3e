import { expect, type FrameLocator, type Page, test } from "@playwright/test";
import { readCapture } from "../../scripts/examples/published.ts";
import { hostPost } from "./support/hosts.ts";
import {
  button,
  EXAMPLES,
  exampleId,
  goToStep,
  openExample,
  openSource,
  panel,
  slider,
} from "./support/page.ts";

type View = Page | FrameLocator;

const NEW_NODES = ".graph-node:is(.new, .grew)";

/** For each note of an example, the things that its text speaks of. */
const SUBJECTS: Record<string, string[][]> = {
  "loop-phi": [[".graph-node.grew.phi"], [".graph-node.new.phi"], [NEW_NODES]],
  "hole-check": [[".generator-row.current"], [".generator-row.current"]],
  copies: Array(3).fill([".optimizer-row.current"]),
  closure: [[".run-stack"], [".run-row.changed"], [".run-output .changed"]],
  overflow: [[".run-row.changed", ".graph-node.new .opcode"], [".run-broken"]],
  "dead-register": [
    [".graph-badge.marked", "td:has-text('optimized out')"],
    [".liveness-cursor"],
    [".liveness-cursor"],
  ],
  linear: [[".loop-trips"], [".loop-value.changed"], [".loop-value.changed"]],
  phases: [...Array(3).fill([".graph-node.selected .opcode"]), [".phase-line.selected"]],
  releases: Array(2).fill([".aligned .current"]),
  "for-against-of": Array(3).fill([".aligned .current"]),
  deopts: [[".deopt-detail h3"], ["td:has-text('2000000000')"], ["[aria-label=Shapes]"]],
};

const notes = (view: View) => view.getByRole("region", { name: "Notes" });
const current = (view: View) => notes(view).locator("[aria-current=step]");
const turn = (view: View, name = "Next note") => view.getByRole("button", { name }).click();

async function readLesson(view: View, name: string): Promise<void> {
  const texts = readCapture(exampleId(name)).notes.map(({ text }) => text);
  for (const [index, text] of texts.entries()) {
    if (index > 0) await turn(view);
    await expect(current(view)).toContainText(text);
    await expect(current(view)).toBeInViewport({ ratio: 0.95 });
    for (const selector of SUBJECTS[name][index]) {
      const subject = view.locator(`main ${selector}`).first();
      await expect
        .soft(subject, `${name}, note ${index + 1}`)
        .toBeInViewport({ ratio: 0.7, timeout: 4000 });
    }
  }
}

/** Puts Share's own code for the open document into a post, and goes there. */
async function embed(page: Page): Promise<FrameLocator> {
  await button(page, "Share").click();
  const code = await page.getByRole("textbox", { name: "Embed code" }).inputValue();
  const post = await hostPost(code);
  await page.goto(post.address);
  post.close();
  const frame = page.frameLocator("iframe");
  await expect(current(frame)).toBeVisible();
  return frame;
}

const hostOf = (page: Page) =>
  page.locator("html").evaluate((it) => ({
    scrolled: it.scrollTop,
    overflow: it.scrollWidth - it.clientWidth,
  }));

for (const name of Object.keys(SUBJECTS)) {
  test(`${name}: each note shows its subject, on a phone and in a frame of 390 and 700 pixels`, async ({
    page,
  }) => {
    test.slow();
    await page.setViewportSize({ width: 390, height: 720 });
    await openExample(page, name);
    await readLesson(page, name);
    await turn(page);
    const frame = await embed(page);
    for (const width of [390, 700]) {
      await page.setViewportSize({ width, height: 720 });
      await readLesson(frame, name);
      expect(await hostOf(page)).toEqual({ scrolled: 0, overflow: 0 });
      await turn(frame);
    }
  });
}

test("a frame gives the graph room, and leaves the wheel and a finger to its host", async ({
  page,
}) => {
  await openExample(page, "loop-phi");
  const stage = (await embed(page)).locator(".graph-stage");
  const session = await page.context().newCDPSession(page);
  for (const width of [700, 390]) {
    await page.setViewportSize({ width, height: 720 });
    await expect.poll(async () => (await stage.boundingBox())?.height).toBeGreaterThan(250);
    const [x, y] = [width - 150, 330];
    const touch = (type, ...touchPoints) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints });
    const gestures = {
      async wheel() {
        await page.mouse.move(x, y);
        await page.mouse.wheel(0, 150);
      },
      async finger() {
        await touch("touchStart", { x, y });
        for (let by = 30; by <= 150; by += 30) await touch("touchMove", { x, y: y - by });
        await touch("touchCancel");
      },
    };
    for (const [name, gesture] of Object.entries(gestures)) {
      await page.evaluate(() => {
        scrollTo(0, 0);
        return new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
      });
      await gesture();
      await expect.poll(async () => (await hostOf(page)).scrolled, name).toBeGreaterThan(50);
    }
  }
});

test("a note brings its subject back after the reader has moved away", async ({ page }) => {
  await openExample(page, "loop-phi");
  const phi = page.locator(".graph-node.grew.phi").first();
  await expect(phi).toBeInViewport();
  await page.locator(".graph-stage").hover();
  await page.mouse.wheel(0, 2000);
  await expect(phi).not.toBeInViewport();
  await current(page).click();
  await expect(phi).toBeInViewport();
});

test("] and [ go on from the current step", async ({ page }) => {
  // Its notes are read in the order: last, first, middle.
  await openExample(page, "loop-phi");
  const number = current(page).locator(".note-number");
  await page.keyboard.press("]");
  await expect(number).toHaveText("2");
  const first = Number(await slider(page).inputValue());
  for (const [step, key, note] of [
    [first + 1, "]", "3"],
    [first + 1, "[", "2"],
    [1, "]", "2"],
  ] as const) {
    await goToStep(page, step);
    await page.keyboard.press(key);
    await expect(number).toHaveText(note);
  }
});

test("two notes on one step are read in turn", async ({ page }) => {
  const place = { pass: "graph", offset: 0, occurrence: 0 };
  const both = ["One.", "Two."].map((text) => ({ place, text }));
  await openSource(page, "function f(a) { return a + 1; }", { place, notes: both });
  await turn(page);
  await expect(current(page)).toContainText("Two.");
  await turn(page, "Previous note");
  await expect(current(page)).toContainText("One.");
});

test("the notes come first for the keyboard, and reopen at any width", async ({ page }) => {
  await openExample(page, "loop-phi");
  const fold = notes(page).getByRole("heading").getByRole("button");
  await page.keyboard.press("Tab");
  await expect(fold).toBeFocused();
  for (const width of [390, 800, 1440]) {
    await fold.click();
    await expect(current(page)).toBeHidden();
    await page.setViewportSize({ width, height: 800 });
    await fold.click();
    await expect(current(page)).toBeInViewport();
  }
});

test("each example leads to the next, and the last to none", async ({ page }) => {
  test.slow();
  await openExample(page, "loop-phi");
  for (const { title } of EXAMPLES.slice(1)) {
    await turn(page, `Next: ${title}`);
    await expect(notes(page).getByRole("heading")).toHaveText(title);
  }
  await expect(panel(page, "Notes").getByRole("button", { name: "Next: " })).toBeHidden();
});

test("at 390 pixels the header and every tab are on screen", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await openExample(page, "deopts");
  const header = page.getByRole("banner");
  for (const control of await header.getByRole("button").or(page.getByRole("tab")).all()) {
    await expect(control).toBeInViewport({ ratio: 1 });
  }
  expect((await header.boundingBox())?.height).toBeLessThan(80);
});
