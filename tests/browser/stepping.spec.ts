import { expect, type Page, test } from "@playwright/test";
import { printBytecode, SUM } from "./support/listings.ts";
import {
  editor,
  goToStep,
  openAddress,
  openExample,
  openTab,
  panel,
  paste,
  sentence,
  slider,
} from "./support/page.ts";

const PANELS = ["Equivalence sets", "Live registers", "Environment"];

const readPanels = (page: Page) => Promise.all(PANELS.map((name) => panel(page, name).innerText()));

test("a pasted listing steps both ways, and its link reopens at the same step", async ({
  page,
  context,
}) => {
  await openAddress(page, "./");
  await paste(page, printBytecode(SUM, "sumTwice"));
  await expect(page.getByRole("banner")).toContainText("sumTwice");
  await expect(page.getByRole("banner")).toContainText(
    `V8 ${process.versions.v8.split(".", 2).join(".")}`,
  );
  await expect(panel(page, "Live registers")).toContainText(/in\s*acc\s*out\s*none/);
  await page.getByRole("button", { name: "Blocks" }).click();
  const entries = await page.evaluate(() => history.length);

  await page.keyboard.press("Home");
  await expect(sentence(page)).toContainText("On entry");
  for (let count = 0; count < 5; count++) await page.keyboard.press("ArrowRight");
  await expect(sentence(page)).toContainText(/A loop starts at @4; it assigns r0 and r1/);
  await expect(panel(page, "Environment")).toContainText(/r0\s*n\d+ Phi/);
  await page.getByRole("button", { name: "Previous step" }).click();
  await expect(sentence(page)).toContainText(/Star1 only moves a value/);
  await expect(panel(page, "Environment")).not.toContainText("Phi");

  await editor(page).getByText("GetKeyedProperty").click();
  await expect(sentence(page)).toContainText(/GetKeyedProperty makes n\d+ JSLoadProperty/);
  await expect(panel(page, "Environment")).toContainText(/acc\s*n\d+ JSLoadProperty/);
  await expect(panel(page, "Equivalence sets")).toContainText(/r0\s*r2|r2\s*r0/);
  await expect(panel(page, "Live registers")).toContainText(/r1.*r2.*r3.*acc/s);

  await expect(page).toHaveURL(/step=2\d\.0&data=/);
  expect(await page.evaluate(() => history.length)).toBe(entries);
  const reopened = await context.newPage();
  await openAddress(reopened, page.url());
  await expect(slider(reopened)).toHaveValue(await slider(page).inputValue());
  await expect(sentence(reopened)).toHaveText(await sentence(page).innerText());
  await expect.poll(() => readPanels(reopened)).toEqual(await readPanels(page));
});

test("the slider follows its keys, and tabs share the cursor", async ({ page }) => {
  await openExample(page, "diamond");
  await slider(page).press("End");
  await expect(slider(page)).toHaveValue((await slider(page).getAttribute("max")) ?? "");
  await slider(page).press("Home");
  await slider(page).press("ArrowRight");
  await expect(slider(page)).toHaveValue("2");

  await editor(page).getByText("TestLessThan").click();
  for (const tab of ["Optimizer", "Liveness", "Graph"]) {
    await openTab(page, tab);
    await expect(page.getByRole("tab", { name: tab })).toHaveAttribute("aria-selected", "true");
    await expect(sentence(page)).toContainText("TestLessThan");
  }
});

test("the steps on either side are fetched ahead", async ({ page }) => {
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    globalThis.sent = "";
    Worker.prototype.postMessage = function (...args) {
      globalThis.sent += JSON.stringify(args[0]);
      postMessage.apply(this, args);
    };
  });
  const fetched = async () => {
    const calls = (await page.evaluate("sent")).matchAll(/"graphStep","args":\[(\d+)/g);
    return [...calls].map(([, step]) => Number(step) + 1);
  };
  await openExample(page, "loop-phi");
  await goToStep(page, 8);
  await expect.poll(fetched).toEqual(expect.arrayContaining([7, 8, 9]));
  expect(await fetched()).not.toContain(10);
  await slider(page).press("ArrowRight");
  await expect.poll(fetched).toContain(10);
});

test("play runs to the end and stops", async ({ page }) => {
  await openExample(page, "copies");
  await page.getByRole("combobox", { name: "Speed" }).selectOption("16");
  await page.getByRole("button", { name: "First step" }).click();
  await page.getByRole("button", { name: "Play" }).click();
  await expect(slider(page)).toHaveValue((await slider(page).getAttribute("max")) ?? "");
  await expect(page.getByRole("button", { name: "Play" })).toBeVisible();
});

test("the switch decides whether the graph reads the optimizer's output", async ({ page }) => {
  await openExample(page, "copies");
  await openTab(page, "Graph");
  // Entry and End, with six optimized instructions or eight as given.
  await expect(slider(page)).toHaveAttribute("max", "8");
  await page.getByRole("button", { name: "As given" }).click();
  await expect(slider(page)).toHaveAttribute("max", "10");
});

test("the V8 version can be overridden", async ({ page }) => {
  await openExample(page, "by-hand");
  await page.getByRole("combobox", { name: "V8 version" }).selectOption("7.8");
  await expect(page.getByRole("region", { name: "Problems" })).toContainText("7.8");
});
