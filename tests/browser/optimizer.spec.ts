import { expect, type Page, test } from "@playwright/test";
import { BLANK_SCENE } from "../../link/scene.ts";
import { outputOf } from "../../scripts/examples/node.ts";
import { printBytecode, SUM } from "./support/listings.ts";
import { editor, goToStep, openListing, openTab, panel, sentence } from "./support/page.ts";

const COPIES = `.locals 1
Ldar a0
Star r1
Ldar a1
Add r1, [0]
Star r0
Mov a0, r1
JumpIfNull done
Ldar r1
done:
Return`;

const rows = (page: Page) => panel(page, "Input and output").getByRole("button");
const counts = (page: Page) => page.getByRole("list", { name: "Before and after" });
const set = (page: Page, region: string, letter: string) =>
  panel(page, region)
    .getByRole("list", { name: `Set ${letter}` })
    .getByRole("button");

async function openOptimizer(page: Page, listing: string) {
  await openListing(page, listing);
  await openTab(page, "Optimizer");
}

function optimizedByV8(source: string, name: string): string {
  const flags = ["--no-lazy", "--print-bytecode", `--print-bytecode-filter=${name}`, "-"];
  return outputOf(process.execPath, flags, source);
}

test("the rows show what became of each instruction, and move the cursor", async ({ page }) => {
  await openOptimizer(page, COPIES);
  await expect(rows(page).nth(0)).toContainText(/Ldar a0.*dropped/);
  await expect(rows(page).nth(2)).toContainText(/Ldar a1.*Ldar a1.*late: acc is read next/);
  await expect(rows(page).nth(3)).toContainText(/Add r1.*Add a0.*rewritten/);
  await expect(rows(page).nth(5)).toContainText(/Mov a0, r1.*late: flush before a jump/);
  await expect(counts(page)).toContainText(
    /9 → 7 instructions.*6 → 4 transfers.*Proved equivalent/,
  );

  await rows(page).nth(3).click();
  await expect(sentence(page)).toContainText("Add r1 becomes Add a0");
  await expect(rows(page).nth(3)).toHaveAttribute("aria-current", "step");
});

test("a transfer that is emitted further down says where", async ({ page }) => {
  await openOptimizer(page, ".locals 0\nMov a0, r0\nLdaZero\nStar a0\nLdar r0\nReturn");
  await expect(rows(page).nth(0)).toContainText(/Mov a0, r0.*held: emitted at 1/);
  await expect(rows(page).nth(2)).toContainText(/1 Mov a0, r0.*late: a0 is overwritten next/);
});

for (const width of [1280, 390]) {
  test(`at ${width} px, no call or reason is cut`, async ({ page }) => {
    await page.setViewportSize({ width, height: 844 });
    const call = "CallUndefinedReceiver2 r0, r1, r2, [100]";
    await openOptimizer(page, `.locals 0\nMov a0, r0\nMov a1, r1\nMov a2, r2\n${call}\nReturn`);
    await expect(rows(page).nth(3)).toContainText("and a2 stands in for r2");
    const cut = await panel(page, "Input and output").evaluate(
      (pane) =>
        [...pane.querySelectorAll("span:not(.visually-hidden, .visually-hidden *)")].filter(
          (text) =>
            text.scrollWidth > text.clientWidth + 1 ||
            text.getBoundingClientRect().right > pane.getBoundingClientRect().right,
        ).length,
    );
    expect(cut).toBe(0);
  });
}

test("a late transfer is not dimmed in the editor, and a dropped one is", async ({ page }) => {
  const text =
    ".locals 0\nLdar a1\nLdaZero\nStar r0\nLdaTrue\nStar r1\nCallProperty a0, r0-r1\nReturn";
  await openListing(page, text, { options: { ...BLANK_SCENE.options, reads: "optimized" } });
  await expect(editor(page).locator(".dropped")).toHaveText([/Ldar a1/]);
});

test("after Best, a moved variable keeps the name that it was given", async ({ page }) => {
  const text =
    '.locals 1\nGetNamedProperty a0, "x"\nStar r0\nMov a0, r1\nMov r0, r2\nCallProperty a1, r1-r2\nReturn';
  const options = { ...BLANK_SCENE.options, reads: "optimized", mode: "best" } as const;
  await openListing(page, text, { options, names: { r0: "found" }, tab: "liveness" });
  await expect(panel(page, "Live ranges").getByRole("button", { name: "r2 found" })).toBeVisible();
});

test("a set keeps its colour, and its members' states have words", async ({ page }) => {
  await openOptimizer(page, COPIES);
  const members = set(page, "Equivalence sets", "A");
  await goToStep(page, 2);
  await expect(members).toHaveText(["a0", "acc", "r1"]);
  await expect(members.first()).toHaveAttribute("title", "observable, allocated, materialized");
  const colour = await members.first().evaluate((chip) => getComputedStyle(chip).color);

  await goToStep(page, 5);
  await expect(members).toHaveText(["a0", "r1"]);
  await expect(members.last()).toHaveAttribute("title", "temporary, free, not materialized");
  await expect(members.first()).toHaveCSS("color", colour);
  await expect(set(page, "Equivalence sets", "C").first()).not.toHaveCSS("color", colour);

  await openTab(page, "Liveness");
  await expect(panel(page, "Equivalence sets")).toBeVisible();
});

test("a step opens into its events, each with its own state", async ({ page }) => {
  await openOptimizer(page, COPIES);
  await goToStep(page, 7);
  const events = panel(page, "Events in this step").getByRole("button");
  const rings = panel(page, "Rings and flush queue");
  await expect(rings).toContainText("No two registers");

  await events.filter({ hasText: "A flush begins" }).click();
  const queue = rings.getByRole("list", { name: "Waiting for a flush" }).getByRole("button");
  await expect(queue).toHaveText(["acc", "r1", "r0"]);
  const copy = set(page, "Rings and flush queue", "A").last();
  await expect(copy).toHaveAttribute("title", /not materialized/);
  await events.filter({ hasText: "r1 is materialized" }).click();
  await expect(copy).toHaveAttribute("title", /allocated, materialized/);
});

test("best mode removes more, and says what it gives up", async ({ page }) => {
  await openOptimizer(page, COPIES);
  await page.getByRole("button", { name: "Best" }).click();
  await expect(counts(page)).toContainText(/6 → 2 transfers.*Proved equivalent/);
  await expect(page.getByText("gives up what a debugger would see")).toBeVisible();
  await expect(rows(page).filter({ hasText: "Star0" })).toContainText("no path reads its result");
});

test("a pasted listing of V8's is identical, or shows the difference", async ({ page }) => {
  await openOptimizer(page, printBytecode(SUM, "sumTwice"));
  await expect(panel(page, "Input and output")).toBeVisible();
  await expect(page.getByText("already optimized")).toBeHidden();
  await page.getByRole("button", { name: "Compare with V8" }).click();
  const theirs = page.getByRole("textbox", { name: "V8's own output" });
  const result = panel(page, "Comparison with V8");

  await theirs.fill(optimizedByV8(SUM, "sumTwice"));
  await expect(page.getByRole("button", { name: "Identical to V8" })).toBeVisible();
  await page.getByRole("button", { name: "Best" }).click();
  await expect(result.locator(".differs")).toContainText(["Mov"]);

  await theirs.fill(optimizedByV8(SUM.replace("* 2", "* 3"), "sumTwice"));
  await expect(result).toContainText("not equivalent");
  await theirs.fill(
    optimizedByV8(`function sumOther() {}\n${SUM}`, "sum*") + optimizedByV8("function z() {}", "z"),
  );
  await expect(result).toContainText(/proved equivalent.*sumTwice on line/);
  await theirs.fill("Ldar");
  await expect(result).toContainText("cannot be used");
});

test("an optimized listing says so, and names the flag", async ({ page }) => {
  await openOptimizer(page, optimizedByV8(SUM, "sumTwice"));
  await expect(page.getByText("already optimized")).toContainText("--no-ignition-reo");
});

test("a refusal is explained", async ({ page }) => {
  await openOptimizer(page, ".allocate r0\nMov a0, r0\n.free r0\nLdar r0\nReturn");
  await expect(panel(page, "Equivalence sets")).toContainText("line 4: r0 is freed here");
});

test("a long function draws only the rows in view, and follows the cursor", async ({ page }) => {
  await openOptimizer(page, `${"Ldar a0\nStar r0\nAdd r0\n".repeat(1000)}Return`);
  const current = panel(page, "Input and output").locator("[aria-current]").last();
  await expect(current).toContainText("Return");
  await expect(current).toBeInViewport();
  await goToStep(page, 1502);
  await expect(current).toContainText("Star0");
  await expect(current).toBeInViewport();
  expect(await rows(page).count()).toBeLessThan(500);

  await panel(page, "Input and output").evaluate((pane) => pane.scrollTo(0, 0));
  await expect(panel(page, "Input and output").locator('[data-row="0"]')).toBeInViewport();
});
