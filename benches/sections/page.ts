import { goToStep, slider } from "../../tests/browser/support/page.ts";
import { openListing, withPage } from "../browser.ts";
import { openForEditing } from "../editing.ts";
import { stopwatch } from "../stopwatch.ts";
import type { Subject, Subjects } from "../subjects.ts";
import { figure, judged, median, ms, printTable, ratioAtMost } from "../table.ts";
import { bestOf } from "../timing.ts";

const SAMPLES = 15;
const TURNS = 5;
const EDIT_TARGET_MS = 50;

/** Where each sample goes, among `count` steps. No two in a row go to the same one. */
type Move = (sample: number, count: number) => number;

const STEP: Move = (sample, count) => Math.floor(count / 2) + (sample % 8);
const JUMP: Move = (sample, count) => Math.floor(((sample * 0.618 + 0.1) % 1) * count) + 1;

export async function page(subjects: Subjects): Promise<void> {
  const [small, medium, large] = [
    await subjects.ofAbout(100),
    await subjects.ofAbout(500),
    await subjects.ofAbout(10_000),
  ];
  const best = await withPage(async (page) => {
    const lap = await stopwatch(page);
    const moves = async ({ listing }: Subject) => {
      await openListing(page, listing);
      const count = Number(await slider(page).getAttribute("max"));
      const timed = (to: Move) => sampled(lap, (sample) => goToStep(page, to(sample, count)));
      return [await timed(STEP), await timed(JUMP)] as const;
    };
    return bestOf(TURNS, async () => {
      const [[step, jump], [largeStep, largeJump]] = [await moves(small), await moves(large)];
      const edit = await sampled(lap, await openForEditing(page, medium));
      return { step, jump, largeStep, largeJump, edit };
    });
  });
  const pair = (what: string, base: number, grown: number) => [
    [what, figure(small.nodes), ms(base)],
    [what, figure(large.nodes), ms(grown), `${ratioAtMost(2, grown / base)} (≤ 2×)`],
  ];
  const editTarget = judged(`≤ ${ms(EDIT_TARGET_MS)}`, best.edit <= EDIT_TARGET_MS);
  printTable(
    "The Graph tab in Chromium",
    ["Action", "Nodes", "Drawn", "Target"],
    [
      ...pair("A step", best.step, best.largeStep),
      ...pair("A jump", best.jump, best.largeJump),
      ["An edit", figure(medium.nodes), ms(best.edit), editTarget],
    ],
  );
}

async function sampled(
  lap: () => Promise<number>,
  act: (sample: number) => Promise<void>,
): Promise<number> {
  await lap();
  const laps = [];
  for (let sample = 0; sample < SAMPLES; sample++) {
    await act(sample);
    laps.push(await lap());
  }
  return median(laps);
}
