import { readFileSync } from "node:fs";
import { expect, type Locator, type Page, test } from "@playwright/test";
import {
  drawStep,
  editor,
  goToStep,
  openListing,
  openTab,
  operatorsOf,
  panel,
  slider,
} from "./support/page.ts";

/** `let s = 0; for (let i = 0; i < a0; i++) s += i; return s`. */
const SUM = `LdaZero
Star r0
Star r1
top:
Ldar a0
TestLessThan r1
JumpIfFalse done
Ldar r1
Add r0
Star r0
Ldar r1
Inc
Star r1
JumpLoop top
done:
Ldar r0
Return`;
const STEP = { header: 5, add: 10, jumpLoop: 15 };

const TRY = `.try body, after, handler, r0
Mov <context>, r0
body:
CallUndefinedReceiver0 a0
after:
Return
handler:
Return`;

const diamond = (n: number) => `Ldar a0\nJumpIfFalse skip${n}\nNegate\nStar a1\nskip${n}:\n`;
const LONG = `${Array.from({ length: 400 }, (_, n) => diamond(n)).join("")}Ldar a1\nReturn`;

const stage = (page: Page) => page.getByRole("application", { name: "Graph" });
const nodes = (page: Page) => stage(page).locator(".graph-node");
const node = (page: Page, operator: string) =>
  nodes(page).filter({ has: page.locator(".opcode", { hasText: new RegExp(`^ ${operator}$`) }) });
const idOf = (box: Locator) => box.getAttribute("data-node");
const tagsOf = async (page: Page, box: Locator) =>
  stage(page).locator(`[data-holders="${await idOf(box)}"] .graph-tag`);
const inspector = (page: Page) => panel(page, "Node");
const title = (page: Page) => inspector(page).getByRole("heading", { level: 3 });

async function find(page: Page, query: string) {
  await page.getByRole("searchbox", { name: "Find a node" }).fill(query);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
}

test("a loop phi has one input until the back edge adds the second", async ({ page }) => {
  await openListing(page, SUM, { names: { r0: "s" } });
  const sum = node(page, "Phi").nth(1);
  const add = await idOf(node(page, "JSAdd"));

  await goToStep(page, STEP.header);
  await expect(sum.locator(".operand")).toHaveText(["0"]);
  await expect(sum).toHaveClass(/new/);
  await expect(await tagsOf(page, sum)).toHaveText(["r0 s"]);
  await expect(node(page, "JSAdd")).toHaveCount(0);
  await expect(stage(page).locator(".graph-wire.back")).toHaveCount(0);

  await goToStep(page, STEP.jumpLoop);
  await expect(sum.locator(".operand")).toHaveText(["0", `n${add}`]);
  await expect(sum.locator(".added")).toHaveText(`n${add}`);
  await expect(await tagsOf(page, node(page, "JSAdd"))).toHaveText(["r0 s"]);
  await expect((await tagsOf(page, sum)).and(page.locator(".former"))).toHaveText(["r0 s"]);
  await expect(stage(page).locator(".graph-wire.back.added")).toHaveCount(1);
});

test("a copy of the context's phi does not give the phi its name", async ({ page }) => {
  await openListing(page, "top:\nMov <context>, r0\nLdaZero\nStar r0\nJumpLoop top");
  await expect(await tagsOf(page, node(page, "Phi"))).toHaveText(["<context>"]);
});

for (const view of ["Blocks", "Sea of nodes"]) {
  test(`in ${view}, text fits its box and no node moves between steps`, async ({ page }) => {
    await openListing(page, SUM);
    await page.getByRole("button", { name: view }).click();
    await expect(stage(page).locator(".graph-block")).toHaveCount(view === "Blocks" ? 5 : 0);
    await page.getByRole("button", { name: "Fit" }).click();
    const boxes = () =>
      nodes(page).evaluateAll((all) =>
        all.map((box) => {
          const [frame, text] = ["rect", "text"].map((part) =>
            box.querySelector(part)?.getBoundingClientRect(),
          );
          const fits = frame && text && text.right <= frame.right;
          return `${box.getAttribute("data-node")} at ${frame?.x},${frame?.y} fits: ${fits}`;
        }),
      );
    const finished = await boxes();
    expect(finished.filter((box) => !box.endsWith("true"))).toEqual([]);

    await goToStep(page, STEP.add);
    await expect(node(page, "End")).toHaveCount(0);
    const earlier = await boxes();
    expect(earlier.length).toBeGreaterThan(10);
    expect(finished).toEqual(expect.arrayContaining(earlier));
  });
}

test("a selected node is explained, with links to its inputs, uses and step", async ({ page }) => {
  await openListing(page, SUM);
  await node(page, "JSAdd").locator(".opcode").click();
  await expect(inspector(page)).toContainText("a + b for any values");
  await expect(stage(page).locator(".graph-wire.value")).toHaveCount(3);
  const row = (name: string) => inspector(page).locator("dl > div", { hasText: name });
  await expect(row("Effect").getByRole("button")).toHaveText([/Checkpoint/]);

  await inspector(page)
    .getByRole("button", { name: `step ${STEP.add}` })
    .click();
  await expect(slider(page)).toHaveValue(String(STEP.add));
  await row("Value").getByRole("button").first().click();
  await expect(title(page)).toHaveText(/^Phi/);
  await expect(node(page, "Phi").nth(1)).toHaveClass(/selected/);
});

test("a frame state's badge opens into its registers", async ({ page }) => {
  await openListing(page, SUM);
  await node(page, "JSAdd").locator(".graph-badge").click();
  const rows = page.getByRole("table", { name: "Saved registers" }).getByRole("row");
  await expect(rows.filter({ hasText: "r1" })).toContainText("Phi");
  await expect(rows.filter({ hasText: "r0" })).toContainText("optimized out");
});

test("a node, its bytecode and its register mark each other", async ({ page }) => {
  await openListing(page, SUM);
  await goToStep(page, STEP.add + 1);
  await editor(page).getByText("TestLessThan").hover();
  await expect(node(page, "JSLessThan")).toHaveClass(/hovered/);

  const environment = panel(page, "Environment");
  await environment.getByRole("button", { name: "r0", exact: true }).hover();
  await expect(stage(page).locator(".graph-node.hovered")).toHaveText([/JSAdd/]);

  await node(page, "JSAdd").locator(".opcode").hover();
  await expect(environment.locator(".chip.node.hovered").first()).toContainText("JSAdd");
});

test("search, walking and the neighbourhood work by keyboard", async ({ page }) => {
  await openListing(page, SUM);
  await find(page, "lessthan");
  await expect(title(page)).toHaveText(/^JSLessThan/);
  await page.keyboard.press("ArrowUp");
  await expect(title(page)).toHaveText(/^Phi/);
  await page.keyboard.press("l");
  await expect(title(page)).toHaveText("Parameter[1]");
  await page.keyboard.press("j");
  await expect(title(page)).toHaveText(/^JSLessThan/);

  await find(page, `n${await idOf(node(page, "Branch"))}`);
  await page.keyboard.press("n");
  await expect
    .poll(() => operatorsOf(nodes(page)))
    .toEqual(["Branch", "IfFalse", "IfTrue", "JSLessThan"]);
  await page.keyboard.press("n");
  await expect(node(page, "Return")).toBeVisible();
});

test("the sea has a switch for each kind of edge", async ({ page }) => {
  await openListing(page, SUM);
  await page.getByRole("button", { name: "Sea of nodes" }).click();
  await expect(stage(page).locator(".graph-wire.effect")).not.toHaveCount(0);
  await expect(node(page, "FrameState")).toHaveCount(0);
  await page.getByRole("checkbox", { name: "Effect" }).uncheck();
  await expect(stage(page).locator(".graph-wire.effect")).toHaveCount(0);

  await page.getByRole("checkbox", { name: "Frame state" }).check();
  await expect(node(page, "FrameState")).not.toHaveCount(0);
});

test("a click on a loop builds it for on-stack replacement", async ({ page }) => {
  await openListing(page, SUM);
  await stage(page).getByText("try OSR").click();
  await expect(node(page, "OsrValue")).not.toHaveCount(0);
  await page.getByRole("button", { name: "Build from the start" }).click();
  await expect(node(page, "OsrValue")).toHaveCount(0);
});

test("an exception's path is dashed, and the legend says what it is", async ({ page }) => {
  await openListing(page, TRY);
  const edge = `${await idOf(node(page, "JSCall"))}-${await idOf(node(page, "IfException"))}`;
  const line = stage(page).locator(`[data-edge="${edge}"] .line`);
  await expect(line).not.toHaveCSS("stroke-dasharray", "none");
  await page.getByRole("button", { name: "Legend" }).click();
  await expect(panel(page, "Legend")).toContainText("The path of an exception");
  await expect(panel(page, "Legend")).toContainText("Maglev");
});

test("a large graph draws only what is in view, and follows the step", async ({ page }) => {
  await openListing(page, LONG);
  await expect(node(page, "Start")).toBeInViewport();
  expect(await nodes(page).count()).toBeLessThan(100);

  await goToStep(page, 1000);
  await expect(node(page, "Start")).toHaveCount(0);
  await slider(page).press("End");
  await expect(node(page, "End")).toBeInViewport();

  await page.getByRole("button", { name: "Follow" }).click();
  await goToStep(page, 1);
  await expect(nodes(page)).toHaveCount(0);

  await slider(page).press("End");
  await page.getByRole("img", { name: "Minimap" }).click();
  await expect(node(page, "End")).toHaveCount(0);
  const middle = Number(await idOf(nodes(page).first()));
  expect(middle).toBeGreaterThan(1000);
  await stage(page).hover();
  await page.mouse.wheel(0, 2000);
  await expect.poll(async () => Number(await idOf(nodes(page).first()))).toBeGreaterThan(middle);
});

for (const view of ["SSA", "Blocks", "Sea of nodes"]) {
  test(`${view}: jumps leave the same drawing as opening at their last step`, async ({ page }) => {
    const drawing = () =>
      stage(page)
        .locator(".graph-node, .graph-block, .graph-wire, [data-holders]")
        .evaluateAll((parts) => {
          const describe = (it) => [
            [...it.attributes].map(({ name, value }) => `${name}=${value}`).sort(),
            it.children.length > 0 ? [...it.children].map(describe) : [],
            it.textContent,
          ];
          return parts.map((it) => JSON.stringify(describe(it))).sort();
        });
    await page.emulateMedia({ reducedMotion: "reduce" });
    await openListing(page, LONG);
    await page.getByRole("button", { name: view, exact: true }).click();
    for (const step of [1303, 502, 1504, 803]) await drawStep(page, step);
    const reused = await drawing();
    expect(reused.length).toBeGreaterThan(10);

    // The tab makes all of its elements anew.
    await openTab(page, "Liveness");
    await openTab(page, "Graph");
    await expect.poll(drawing).toEqual(expect.arrayContaining(reused));
  });
}

test("markup in a string stays text in the page and in the SVG export", async ({ page }) => {
  const markup = "</text><b>&amp;";
  await openListing(page, `LdaConstant "${markup}"\nReturn`);
  await expect(node(page, "Return")).toContainText(markup);

  await page.getByRole("button", { name: "Export" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: /^SVG/ }).click();
  const file = readFileSync(await (await download).path(), "utf8");
  const read = await page.evaluate((text) => {
    const svg = new DOMParser().parseFromString(text, "image/svg+xml");
    return {
      strays: svg.querySelectorAll("parsererror, b").length,
      text: svg.documentElement.textContent,
    };
  }, file);
  expect(read.strays).toBe(0);
  expect(read.text).toContain(markup);
});
