import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { turboTrace } from "../../scripts/examples/turbo-trace.ts";
import { chooseFile, drop } from "./support/files.ts";
import {
  editor,
  openAddress,
  openExample,
  openListing,
  openTab,
  panel,
  script,
  sentence,
  slider,
} from "./support/page.ts";

const TOTAL = readFileSync("www/examples/traces/turbo-total.json", "utf8");
const fixture = (name) => readFileSync(`tests/fixtures/turbo/${name}.json`, "utf8");

const phase = (page) => page.getByRole("combobox", { name: "Phase" });
const verdict = (page) => page.getByRole("status", { name: "Compared with V8" });
const node = (page) => panel(page, "V8’s node");
const title = (page) => node(page).getByRole("heading", { level: 3 });
const selected = (page) => page.locator(".graph-node.selected");

async function openTrace(page, text = TOTAL) {
  await openListing(page, "LdaZero\nReturn\n");
  await drop(page, "turbo-f-0.json", text);
  await expect(page.locator('[data-phase="0"]')).toBeVisible();
}

async function goToPhase(page, label) {
  await phase(page).selectOption({ label });
  await expect(sentence(page)).toContainText(`${label}:`);
}

async function find(page, query) {
  await page.getByRole("searchbox").fill(query);
  await page.getByRole("searchbox").press("Enter");
}

test("a trace opens alone, and the other tabs work on it", async ({ page }) => {
  await openTrace(page);
  await expect(sentence(page)).toContainText("BytecodeGraphBuilder: Builds a sea of nodes");
  await expect(script(page)).toContainText("sum = sum + price(items[i])");
  await expect(script(page)).toContainText("function total(items)");
  await expect(editor(page)).toContainText("GetKeyedProperty");
  await openTab(page, "Graph");
  await expect(verdict(page)).toContainText("identical");
  await expect(verdict(page)).toBeInViewport();
  await openTab(page, "Loops");
  await expect(page.getByRole("tabpanel")).toContainText("Loop at");
  await openTab(page, "Liveness");
  await expect(page.getByRole("tabpanel")).toContainText("sum");
  await openTab(page, "Generator");
  await expect(page.getByRole("region", { name: "State of the generator" })).toBeVisible();
});

test("the trace's feedback stays through an edit of the bytecode, but not of the source", async ({
  page,
}) => {
  await openTrace(page);
  await editor(page).getByText("Register count").click();
  await page.keyboard.press("End");
  await page.keyboard.insertText("\n// mine");
  await expect(page.getByText("edit it to compile it here")).toBeVisible();
  await expect(verdict(page)).toContainText("identical");

  await script(page).getByText("let sum = 0;").click();
  await page.keyboard.press("End");
  await page.keyboard.insertText(" sum++;");
  await expect(verdict(page)).toHaveCount(0);
  await expect(page.getByRole("tabpanel")).toContainText("not the trace’s");
});

test("a function that needs its outer scopes has its names, and says why it has no generator", async ({
  page,
}) => {
  const captures = readFileSync("www/examples/traces/total.js", "utf8");
  await openTrace(page, turboTrace(process.execPath, `(function () {${captures}})()`, "total"));
  await expect(verdict(page)).toContainText("identical");
  await openTab(page, "Liveness");
  await expect(page.getByRole("tabpanel")).toContainText("sum");
  await openTab(page, "Generator");
  await expect(page.getByRole("tabpanel")).toContainText(
    /not the scopes around it.*V8 has Lda\w*ContextSlot.* Borescope has LdaGlobal/,
  );
});

test("a cut-off trace opens with no name, and with no source that compiles", async ({ page }) => {
  const cutOff = TOTAL.slice(0, TOTAL.indexOf("V8.TFTyper")).replace('"total"', '""');
  await openTrace(page, cutOff);
  await expect(editor(page)).toContainText("GetKeyedProperty");

  await openTrace(page, cutOff.replace("let sum = 0;", "super.sum();"));
  await expect(page.locator(".graph-node").first()).toBeVisible();
  await expect(editor(page)).toHaveCount(0);
  await expect(page.getByText("No bytecode found")).toHaveCount(0);
  await goToPhase(page, "Inlining");
});

test("a large trace shows how far the reading has come", async ({ page }) => {
  await openListing(page, "LdaZero\nReturn\n");
  const engine = page.waitForRequest("**/*.wasm");
  const held = [];
  await page.route("**/*.wasm", (route) => held.push(route));
  const padded = TOTAL.replaceAll('"title":"End"', `"title":"End","label":"${"x".repeat(1e6)}"`);
  await chooseFile(page, "turbo-large.json", Buffer.from(padded));
  // Work is not mentioned until it has gone on for a while.
  await expect(page.getByRole("progressbar")).toBeVisible();
  const shares = await page.evaluateHandle(() => {
    const seen: number[] = [];
    new MutationObserver(() => {
      const bar = document.querySelector<HTMLProgressElement>('[aria-label="Finding the phases"]');
      if (bar && bar.value !== seen.at(-1)) seen.push(bar.value);
    }).observe(document.body, { subtree: true, attributes: true, childList: true });
    return seen;
  });
  await engine;
  for (const route of held) await route.continue();
  await expect(page.locator('[data-phase="0"]')).toBeVisible();
  const seen = await shares.jsonValue();
  expect(seen.length).toBeGreaterThan(1);
  expect(seen).toEqual(seen.toSorted((a, b) => a - b));
});

for (const name of ["awkward-11.3", "awkward-12.4", "spin-13.6", "awkward-14.6"]) {
  test(`${name} is replayed with its own feedback and entry`, async ({ page }) => {
    await openTrace(page, fixture(name));
    await expect(verdict(page)).toContainText("identical");
  });
}

test("the selection follows an addition down to machine code, and back", async ({ page }) => {
  await openTrace(page);
  await find(page, "SpeculativeSmallIntegerAdd");
  await goToPhase(page, "SimplifiedLowering");
  await expect(selected(page)).toContainText("CheckedInt32Add");
  await expect(selected(page)).toHaveClass(/changed/);
  await expect(selected(page)).toBeInViewport();
  await expect(node(page)).toContainText(/changed it from #\d+ SpeculativeSmallIntegerAdd/);
  await goToPhase(page, "TurboshaftBuildGraph");
  await expect(title(page)).toContainText("WordBinopDeoptOnOverflow");
  await goToPhase(page, "disassembly");
  await expect(page.locator(".phase-line.selected", { hasText: " jo " }).first()).toBeVisible();
  await goToPhase(page, "Typer");
  await expect(selected(page)).toContainText("SpeculativeSmallIntegerAdd");
  await page.getByRole("tab", { name: "Phases" }).press("Escape");
  await expect(node(page)).toHaveCount(0);
});

test("a phase lists its changes, and a node names its reducer and its inlined source", async ({
  page,
}) => {
  await openTrace(page);
  await goToPhase(page, "Inlining");
  await find(page, ".cents");
  await expect(selected(page)).toHaveClass(/added/);
  await expect(node(page)).toContainText("Made in Inlining by JSNativeContextSpecialization");
  await expect(panel(page, "Its source").locator("mark")).toHaveText(["cents", "price"]);

  const removed = panel(page, "Removed");
  await removed.getByRole("button", { name: /more$/ }).click();
  await removed.getByRole("button", { name: "JSLoadNamed .length" }).click();
  await expect(slider(page)).toHaveValue("1");
  await expect(node(page)).toContainText(/Next, Inlining replaces it with #\d+ LoadField/);
});

test("a node that is gone says where it went, and comes back", async ({ page }) => {
  await openTrace(page);
  await find(page, "LoopExitEffect");
  await goToPhase(page, "EscapeAnalysis");
  // Peeling first turns it into a phi, under the same number.
  await expect(node(page)).toContainText(/EffectPhi was removed by LoadElimination/);
  await goToPhase(page, "Typer");
  await expect(selected(page)).toContainText("LoopExitEffect");
});

test("both views, neighbourhoods, keys and exports work on a phase", async ({ page }) => {
  await openTrace(page);
  await goToPhase(page, "TurboshaftBuildGraph");
  await find(page, "WordBinopDeoptOnOverflow");
  await page.getByRole("searchbox").press("Escape");
  await page.keyboard.press("v");
  await expect(page.locator(".graph-node.row")).toHaveCount(0);
  await page.keyboard.press("n");
  await expect.poll(() => page.locator(".graph-node").count()).toBeLessThan(10);
  await goToPhase(page, "EarlyOptimization");
  await expect(selected(page)).toContainText("CheckedInt32Add");
  expect(await page.locator(".graph-node").count()).toBeLessThan(15);

  await page.getByRole("button", { name: "Export" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Phase as SVG" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toContain("CheckedInt32Add");
});

test("a link holds the phase in view, and a reload the whole trace", async ({ page, browser }) => {
  await openTrace(page, TOTAL.replaceAll('"total.js"', '"/home/someone/total.js"'));
  await find(page, "SpeculativeSmallIntegerAdd");
  await goToPhase(page, "SimplifiedLowering");
  const other = await (await browser.newContext()).newPage();
  await expect(async () => {
    await openAddress(other, page.url());
    await expect(selected(other)).toContainText("CheckedInt32Add", { timeout: 2000 });
  }).toPass();
  await expect(selected(other)).toHaveClass(/changed/);
  await expect(panel(other, "Its source")).toContainText("in total.js");
  await slider(other).fill("2");
  await expect(other.getByRole("tabpanel")).toContainText("The link does not hold this phase");

  await page.reload();
  await expect(selected(page)).toContainText("CheckedInt32Add");
  await goToPhase(page, "Inlining");
  await expect(page.locator(".graph-node.added").first()).toBeAttached();
});

test("Share says when a phase is too large for a link", async ({ page }) => {
  await openTrace(
    page,
    TOTAL.replace('"title":"End"', `"title":"End","label":"${"x".repeat(1e6)}"`),
  );
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByRole("dialog")).toContainText("too large for a link");
});

test("a difference names its cause, and the trace judges no other function", async ({ page }) => {
  await openTrace(page, TOTAL.replace("BinaryOp:SignedSmall", "BinaryOp:Number"));
  await expect(verdict(page)).toContainText(/identical.*the trace's vector is wider/);

  await openTrace(page, TOTAL.replace("BinaryOp:SignedSmall", "BinaryOp:BigInt"));
  await expect(verdict(page)).toContainText(
    /The feedback at \d+ is BigInt, where V8 acted on SignedSmall/,
  );
  await verdict(page).getByRole("button").click();
  await expect(selected(page)).toContainText("SpeculativeBigIntAdd");

  await drop(page, "other.txt", "Ldar a0\nReturn\n");
  await expect(page.getByRole("tab", { name: "Phases" })).toHaveCount(0);
  await expect(verdict(page)).toHaveCount(0);
  await page.goBack();
  await expect(verdict(page)).toContainText("differs");

  await editor(page).fill("Ldar a0\nReturn\n");
  await expect(verdict(page)).toHaveCount(0);
});

test("turbolev, cut-off and unknown things open, and other JSON is refused", async ({ page }) => {
  await openTrace(page, fixture("turbolev-14.6"));
  await expect(page.locator(".graph-node").first()).toBeVisible();
  await expect(verdict(page)).toHaveCount(0);

  const odd = TOTAL.replaceAll("JSLoadGlobal", "<b>Novel").replace("V8.TFInlining", "V8.TFNovel");
  await openTrace(page, odd.slice(0, odd.indexOf("V8.TFTyper")));
  await expect(page.getByRole("tabpanel")).toContainText("The file stops after EarlyGraphTrimming");
  await expect(editor(page)).toContainText("GetKeyedProperty");
  await find(page, "novel");
  await expect(selected(page)).toContainText("<b>Novel");
  await goToPhase(page, "Novel");
  await expect(sentence(page)).toContainText("does not know this phase");

  await drop(page, "package.json", '{ "name": "x" }');
  await expect(
    page.getByText("package.json cannot be opened. This is not a turbo trace"),
  ).toBeVisible();
  await expect(phase(page)).toBeVisible();
});

test("the example is a trace", async ({ page }) => {
  await openExample(page, "phases");
  await expect(title(page)).toContainText("SpeculativeSmallIntegerAdd");
  await goToPhase(page, "SimplifiedLowering");
  await expect(title(page)).toContainText("CheckedInt32Add");
});
