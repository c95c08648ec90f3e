import { readFileSync } from "node:fs";
import { expect, type Page, test } from "@playwright/test";
import { BLANK_SCENE } from "../../link/scene.ts";
import {
  button,
  drawStep,
  goToStep,
  openListing,
  openSource,
  openTab,
  panel,
  slider,
} from "./support/page.ts";
import { openRun } from "./support/run.ts";

const LONG_NAMES = `function parse(refDestructuringErrors, 初期値, n) {
  let accumulatedTotal = 初期値, previousElement = 0, a = n, b = n, c = n, d = n;
  for (let position = 0; position < n; position++) {
    if (position & 1) previousElement = accumulatedTotal;
    else a = b = c = d = refDestructuringErrors.aPropertyWhoseNameIsLongerThanItsLabel;
    accumulatedTotal += this.check(refDestructuringErrors, a, b, c, d);
  }
  return accumulatedTotal + previousElement;
}`;
const LONG_CALLS = ["-1234567.125", '"初期値の長い文字列🙂🙂をここに書きます"'].map(
  (value) =>
    `parse.call({ check: () => ${value} }, { aPropertyWhoseNameIsLongerThanItsLabel: ${value} }, ${value}, 3)`,
);
const CHAIN = `Ldar a0\n${"Negate\n".repeat(120)}Add a1\nReturn`;
const ADD = "LdaSmi [1]\nStar r0\nLdar a0\nAdd r0\nReturn";

const VIEWS = ["plain", "blocks", "sea"] as const;
const view = (name: (typeof VIEWS)[number]) => ({
  graphView: { ...BLANK_SCENE.graphView, view: name },
});
const stage = (page: Page) => page.getByRole("application", { name: "Graph" });
const row = (page: Page, text: string) => stage(page).locator(".graph-node", { hasText: text });
const title = (page: Page) => panel(page, "Node").getByRole("heading", { level: 3 });
const cameraY = (page: Page) =>
  stage(page)
    .locator("svg > g")
    .evaluate((lens: SVGGElement) => lens.getCTM()?.f ?? 0);

async function find(page: Page, query: string) {
  await page.getByRole("searchbox", { name: "Find a node" }).fill(query);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
}

/** Runs in the page: text that meets other text, a control over the drawing, or a tag off its node. */
function faults(): string[] {
  const all = (selector: string) => [...document.querySelectorAll(selector)];
  const meet = (a: DOMRect, b: DOMRect) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;
  const clashes = (parts: Element[]) => {
    const boxes = parts.map((part) => part.getBoundingClientRect());
    return parts.flatMap((a, i) =>
      parts
        .filter((_, j) => j > i && meet(boxes[i] as DOMRect, boxes[j] as DOMRect))
        .map((b) => `${a.textContent} meets ${b.textContent}`),
    );
  };
  const escapes = (part: Element, frame: Element | null | undefined) => {
    const [inner, outer] = [part.getBoundingClientRect(), frame?.getBoundingClientRect()];
    const isInside =
      outer &&
      inner.left >= outer.left - 1 &&
      inner.right <= outer.right + 1 &&
      inner.bottom <= outer.bottom + 1;
    return isInside ? [] : [`${part.textContent} leaves its box`];
  };
  const nodeOf = (tag: Element) =>
    document.querySelector(`.graph-node[data-node="${tag.getAttribute("data-holders")}"] > rect`);
  return [
    ...clashes(all(".graph-stage :is(text:not(.graph-tag *), .graph-tag, .graph-badge)")),
    ...clashes(all(".graph-stage, .graph-minimap, .graph-tab :is(button, select, input)")),
    ...all(".graph-stage :is(.graph-node, .graph-tag) > text").flatMap((text) =>
      escapes(text, text.parentElement?.querySelector("rect")),
    ),
    ...all("[data-holders]").flatMap((tags) => escapes(tags, nodeOf(tags))),
  ];
}

for (const name of VIEWS) {
  test(`in ${name}, no text, tag or control covers another`, async ({ page }) => {
    // Tall enough to have the whole graph drawn.
    await page.setViewportSize({ width: 2200, height: 3200 });
    await openSource(page, LONG_NAMES, view(name));
    await expect(row(page, "refDestructuringErrors").first()).toBeVisible();
    const count = Number(await slider(page).getAttribute("max"));
    for (let step = count - 1; step > 0; step -= 7) {
      await drawStep(page, step);
      expect(await page.evaluate(faults), `step ${step}`).toEqual([]);
    }
  });

  test(`in ${name}, a run's values cover no text, and none covers another`, async ({ page }) => {
    await page.setViewportSize({ width: 2200, height: 3200 });
    for (const call of LONG_CALLS) {
      await openRun(page, LONG_NAMES, call, view(name));
      await button(page, "Last step").click();
      await openTab(page, "Graph");
      await button(page, "Fit").click();
      await expect(stage(page).locator(".graph-tag.value").first()).toBeVisible();
      expect(await page.evaluate(faults), call).toEqual([]);
    }
  });
}

test("the minimap and the buttons cover nothing, at any width", async ({ page }) => {
  await openListing(page, `top:\n${CHAIN.replace("Return", "JumpLoop top")}`, view("blocks"));
  for (const width of [1440, 1280, 390]) {
    await page.setViewportSize({ width, height: 800 });
    await expect(page.getByRole("img", { name: "Minimap" })).toBeVisible();
    await expect.poll(() => page.evaluate(faults), { message: `${width} px` }).toEqual([]);
  }
});

test("a step glides, and only as far as its node needs", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await openListing(page, CHAIN, view("blocks"));
  const moves = async (steps: number[]) => {
    const ys = [await cameraY(page)];
    for (const step of steps) {
      await drawStep(page, step);
      await expect(stage(page).locator(".graph-node.new").last()).toBeInViewport();
      ys.push(await cameraY(page));
    }
    return ys.slice(1).map((y, at) => Math.round((ys[at] ?? 0) - y));
  };
  await moves([3, 30]);
  // Each Negate adds two rows.
  expect(await moves([31, 32, 31])).toEqual([40, 40, 0]);

  await page.emulateMedia({ reducedMotion: "no-preference" });
  const from = await cameraY(page);
  const positions = stage(page)
    .locator("svg > g")
    .evaluateHandle((lens) => {
      const seen = new Set();
      const note = () => seen.add(lens.getAttribute("transform"));
      new MutationObserver(note).observe(lens, { attributes: true });
      return seen;
    });
  await positions;
  await goToStep(page, 37);
  await expect.poll(async () => Math.round(from - (await cameraY(page)))).toBe(200);
  expect(await (await positions).evaluate((seen) => seen.size)).toBeGreaterThan(1);
});

test("a parameter is marked where it is used, and its step keeps that in view", async ({
  page,
}) => {
  await openListing(page, CHAIN, view("blocks"));
  await find(page, "JSAdd");
  await expect(row(page, "JSAdd")).toBeInViewport();
  const user = stage(page).locator(
    `[data-user="${await row(page, "JSAdd").getAttribute("data-node")}"]`,
  );
  await panel(page, "Node")
    .getByRole("button", { name: /FeedbackVector/ })
    .click();
  await expect(user).toBeInViewport();

  await find(page, "a1");
  await expect(title(page)).toHaveText("Parameter[2]");
  await panel(page, "Node").getByRole("button", { name: "step 1" }).click();
  await expect(slider(page)).toHaveValue("1");
  await expect(row(page, "JSAdd")).toHaveCount(0);
  await expect(user).toBeInViewport();
});

test("search finds a variable and the cut part of a label, and SVG names it", async ({ page }) => {
  await openSource(page, LONG_NAMES, view("blocks"));
  await find(page, "previousElement");
  await expect(title(page)).toHaveText(/^Phi/);
  await find(page, "ThanItsLabel");
  await expect(title(page)).toHaveText(/^JSLoadNamed/);

  await button(page, "Export").click();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: /^SVG/ }).click();
  const file = readFileSync(await (await download).path(), "utf8");
  expect(file).toContain("previousElement");
  expect(file).toContain("refDestructuringErrors");
});

test("the sea's switches leave the keys in Blocks alone", async ({ page }) => {
  await openListing(page, ADD, { graphView: { ...view("blocks").graphView, edges: ["control"] } });
  await find(page, "JSAdd");
  await page.keyboard.press("k");
  await expect(title(page)).toHaveText("NumberConstant[1]");
});

test("a frame state shows its registers, and why one is left out", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await openListing(page, ADD, view("blocks"));
  const node = panel(page, "Node");
  await row(page, "JSAdd").locator(".opcode").click();
  await expect(page.getByLabel("Feedback of Add")).toBeInViewport({ ratio: 1 });
  await node.getByText("Registers saved by").scrollIntoViewIfNeeded();

  await row(page, "JSAdd").locator(".graph-badge").click();
  await expect(title(page)).toHaveText(/^FrameState/);
  await expect(title(page)).toBeInViewport({ ratio: 1 });
  await expect(node.getByRole("row").last()).toBeInViewport({ ratio: 1 });
  await expect(node.getByRole("row", { name: /^acc/ })).toContainText("gets the result");
  await expect(node).toContainText(/Resumes after Add at \d+\. PokeAt\(0\).*in the accumulator/);

  // It is live on the other side of the Add.
  await node.getByRole("button", { name: "Why is r0 dead?" }).click();
  await expect(panel(page, "Why is this dead?")).toContainText("r0 is dead after");
});
