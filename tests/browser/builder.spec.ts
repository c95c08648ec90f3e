import { expect, type Page, test } from "@playwright/test";
import { captureScript } from "../../scripts/conformance/capture.ts";
import { turboFile } from "../../scripts/conformance/turbo-file.ts";
import { goToStep, openAddress, openListing, panel, sentence } from "./support/page.ts";

const accumulator = (page: Page) => panel(page, "Environment").locator('[data-register="acc"] dd');

test("feedback chosen on an instruction changes the graph, and is in the link", async ({
  page,
}) => {
  await openListing(page, "Ldar a0\nAddSmi [1], [0]\nReturn");
  await goToStep(page, 3);
  await expect(accumulator(page)).toContainText("JSAdd");
  const before = page.url();
  await page.getByLabel("Feedback of AddSmi").selectOption("Number");
  await expect(accumulator(page)).toContainText("SpeculativeNumberAdd");

  await expect(async () => {
    expect(page.url()).not.toBe(before);
    const reopened = await page.context().newPage();
    await openAddress(reopened, page.url());
    await expect(accumulator(reopened)).toContainText("SpeculativeNumberAdd", { timeout: 2000 });
  }).toPass();
  await page.getByLabel("Feedback of AddSmi").selectOption("never ran");
  await expect(sentence(page)).toContainText("Deoptimize ends this path");
});

test("OSR starts from a loop's frame", async ({ page }) => {
  await openListing(page, "top:\nLdar r0\nInc [0]\nStar0\nJumpLoop top");
  await page.getByLabel("Entry").selectOption({ label: "OSR, loop @0–5" });
  await goToStep(page, 1);
  await expect(sentence(page)).toContainText("OSR enters a running loop");
  await expect(panel(page, "Environment").locator('[data-register="r0"]')).toContainText(
    "OsrValue",
  );
});

test("the page says that it assumed no new.target, and takes the fact", async ({ page }) => {
  await openListing(page, "Ldar r0\nReturn");
  await goToStep(page, 2);
  await expect(panel(page, "Graph builder")).toContainText("Assumed:");
  await expect(accumulator(page)).toContainText("undefined");
  await page.getByLabel("new.target is in").selectOption("r0");
  await expect(accumulator(page)).toContainText("new.target");
});

test("a turbo file with no bytecode is compared with the listing beside it", async ({ page }) => {
  const script = `function f(a) { return a * 2 + 1; }
    %PrepareFunctionForOptimization(f); f(1.5); %DebugPrint(f); %OptimizeFunctionOnNextCall(f); f(1.5);`;
  const [capture] = captureScript(process.execPath, script, "f");
  const drop = async (text: string) => {
    await page.getByRole("button", { name: "Open", exact: true }).click();
    const file = {
      name: "turbo-f-0.json",
      mimeType: "application/json",
      buffer: Buffer.from(text),
    };
    await page.locator('input[type="file"]').setInputFiles(file);
  };
  await openListing(page, capture.listing);

  const verdict = page.getByRole("status", { name: "Compared with V8" });
  await drop(turboFile(capture.graph));
  await expect(verdict).toContainText(`all ${capture.graph.nodes.length} nodes match.`);
  await drop(turboFile(capture.graph).replaceAll("NumberMultiply", "NumberDivide"));
  await expect(verdict).toContainText(
    /is SpeculativeNumberMultiply\[Number\], where V8's #\d+ is SpeculativeNumberDivide/,
  );
  await verdict.getByRole("button").click();
  await expect(page.locator(".graph-node.selected")).toContainText("SpeculativeNumberMultiply");
});
