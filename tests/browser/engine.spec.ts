import { expect, test } from "@playwright/test";
import { goToStep, openListing, openTab, panel, slider } from "./support/page.ts";

const COUNT_UP = `
  LdaZero
  Star r0
top:
  Ldar a0
  TestLessThan r0, [0]
  JumpIfFalse done
  Ldar r0
  Inc [1]
  Star r0
  JumpLoop top
done:
  Return`;

test("the rail gives the time of each pass that has run", async ({ page }) => {
  await openListing(page, COUNT_UP, { tab: "graph" });
  const times = panel(page, "Pass times");
  await times.getByRole("button").click();
  await expect(times.getByRole("term")).toHaveText(["optimizer", "liveness", "graph", "layout"]);
  await expect(times.getByRole("definition").first()).toHaveText(/\d ms$/);
  await openTab(page, "Loops");
  await expect(times.getByRole("term").last()).toHaveText("loops");
});

test("long names and their tags stay inside their blocks at every step", async ({ page }) => {
  const names = { a0: "numberOfItemsToVisit", r0: "indexOfTheCurrentItem" };
  await openListing(page, COUNT_UP, { tab: "graph", names });
  const last = Number(await slider(page).getAttribute("max"));
  await goToStep(page, last);
  await expect(page.locator(".graph-node", { hasText: "JSLessThan" })).toContainText(names.a0);

  for (let step = 0; step <= last; step++) {
    await goToStep(page, step);
    const sticksOut = () =>
      page.evaluate(() => {
        const boxes = (selector: string) =>
          [...document.querySelectorAll(selector)].map((it) => it.getBoundingClientRect());
        const blocks = boxes(".graph-block .body");
        const isInside = ({ x, y, width }: DOMRect) =>
          blocks.some(
            (it) => it.x <= x && x + width <= it.x + it.width && it.y <= y && y < it.y + it.height,
          );
        return boxes(".graph-node text, .graph-tag rect").filter((it) => !isInside(it)).length;
      });
    expect(await sticksOut(), `step ${step}`).toBe(0);
  }
});
