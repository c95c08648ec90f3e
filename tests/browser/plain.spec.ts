// Textbook SSA, its block facts, and links that hide later steps.

import { readFile } from "node:fs/promises";
import { expect, test } from "@playwright/test";
import { PLAIN_VIEW } from "../../link/scene.ts";
import {
  button,
  goToStep,
  openAddress,
  openSource,
  openTab,
  panel,
  script,
  sentence,
  startWriting,
} from "./support/page.ts";
import { node, openRun, stepUntil } from "./support/run.ts";

const SUM =
  "function sum(a, n) { let s = 0; for (let i = 0; i < n; i++) s += a[i] * 2; return s; }";
const plain = { graphView: PLAIN_VIEW };
const at = (pass, offset, occurrence = 0) => ({ tab: pass, place: { pass, offset, occurrence } });
const hider = (page) => button(page, "Hide what later steps will find");
const factsOf = (page, block) =>
  panel(page, "Block facts")
    .getByRole("row")
    .filter({ has: page.getByRole("rowheader", { name: block }) })
    .getByRole("cell");

test("a first visit and a new document are plain, and an old link is not", async ({ page }) => {
  await openAddress(page, "./");
  await expect(node(page, "φ")).toHaveText(["s₁ = φ(0, s₂)", "i₁ = φ(0, i₂)"]);
  await expect(node(page, /Checkpoint|EffectPhi|LoopExit|n\d/)).toHaveCount(0);
  await expect(sentence(page)).toContainText("s₁ = φ(0, s₂)");

  await node(page, "s₂ = ").locator(".definition").click();
  await expect(panel(page, "Node")).toContainText("s₂ = s₁ + t₃");
  await button(page, "Blocks").click();
  await expect(page.locator(".graph-node.selected")).toContainText("JSAdd");
  await page.keyboard.press("b");

  await startWriting(page);
  await script(page).fill("function f(x) { return x.y + 1; }");
  await expect(node(page, "t₂ = x.y + 1")).toBeVisible();

  await openAddress(page, "./#v=1&example=loop-phi.1");
  await expect(node(page, "EffectPhi")).toBeVisible();
});

test("rows come step by step, and search and export speak of them", async ({ page }) => {
  await openSource(page, SUM, { ...plain, ...at("graph", 13) });
  await expect(page.locator(".graph-node.new")).toHaveText("t₂ = a[i₁]");
  await expect(node(page, "φ")).toHaveText(["s₁ = φ(0)", "i₁ = φ(0)"]);
  await button(page, "Next step").click();
  await expect(node(page, "a[i₁]")).toHaveText("t₃ = a[i₁] * 2");
  await expect(panel(page, "Environment")).toContainText("t₃");

  await page.getByRole("searchbox", { name: "Find a node" }).fill("i2");
  await page.keyboard.press("Enter");
  await expect(page.locator(".graph-node.selected")).toHaveText("i₂ = i₁ + 1");

  await button(page, "Export").click();
  const download = page.waitForEvent("download");
  await page.getByRole("dialog").getByRole("button", { name: /SVG/ }).click();
  const svg = await readFile(await (await download).path(), "utf8");
  expect(svg).toContain("if i₁ &lt; n");
  expect(svg).not.toContain("Checkpoint");
});

test("dominators, frontiers and live sets show on request, and in the link", async ({ page }) => {
  await openSource(page, SUM, plain);
  for (const name of ["Dominator tree", "Frontiers", "Live sets"]) {
    await page.getByRole("checkbox", { name }).check();
  }
  const body = ["B1", "B1", "a s₁ i₁", "t₃ s₂ i₂", "a n s₁ i₁", "a n s₂ i₂"];
  await expect(factsOf(page, "B2")).toHaveText(body);
  await button(page, "Share").click();
  await openAddress(page, await page.getByRole("textbox", { name: "Link" }).inputValue());
  await expect(factsOf(page, "B1")).toHaveText(["B0", "B1", "n", "s₁ i₁", "a n", "a n s₁ i₁"]);
});

test("a run lights the rows, and gives them their values", async ({ page }) => {
  const choice = "function f(a) { let r; if (a > 0) r = a + 1; else r = a * 2; return r; }";
  await openRun(page, choice, "f(-4)", plain);
  await stepUntil(page, "returns");
  await expect(node(page, "a * 2")).toHaveClass(/ lit/);
  await expect(node(page, "a + 1")).toHaveClass(/unlit/);
  await expect(node(page, "φ").locator(".taken")).toHaveText("r₂");
  await expect(page.locator(".graph-tag.value text")).toHaveText(["-8", "-8"]);
});

test("a link can hide what later steps will find", async ({ page }) => {
  await openSource(page, SUM, { ...at("graph", 4), extras: { blockFacts: ["sets"] } });
  await expect(page.locator(".graph-ghost").first()).toBeVisible();
  await hider(page).click();
  await button(page, "Share").click();
  await openAddress(page, await page.getByRole("textbox", { name: "Link" }).inputValue());
  await expect(node(page, "Loop")).toBeVisible();
  await expect(page.locator(".graph-ghost")).toHaveCount(0);

  await button(page, "SSA").click();
  await node(page, "s₁").locator(".definition").click();
  await expect(panel(page, "Node")).toContainText("s₁ = φ(0)");
  await expect(panel(page, "Block facts")).toContainText("hidden");
  await expect(page.getByText("s₂")).toHaveCount(0);
  await page.getByRole("searchbox", { name: "Find a node" }).fill("s2 =");
  await expect(page.getByText("0 found")).toBeVisible();

  await openTab(page, "Liveness");
  await goToStep(page, 2);
  const later = [
    page.locator(".liveness-bar:not(.known)").first(),
    panel(page, "Loop assignments"),
  ];
  await expect(page.locator(".liveness-bars .known").first()).toBeAttached();
  for (const part of [...later, panel(page, "Environment")]) await expect(part).toHaveCount(0);
  await hider(page).click();
  for (const part of [...later, panel(page, "Environment")]) await expect(part).toBeAttached();
});
