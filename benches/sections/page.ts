import { goToStep, slider } from "../../tests/browser/support/page.ts";
import { openListing, withPage } from "../browser.ts";
import { openForEditing } from "../editing.ts";
import { heldKeyDelay } from "../held-key.ts";
import { stopwatch } from "../stopwatch.ts";
import type { Subject, Subjects } from "../subjects.ts";
import { figure, judged, median, ms, printTable, ratioAtMost } from "../table.ts";
import { bestOf } from "../turns.ts";
import { FILE_LINES, openForTyping, spots } from "../typing.ts";

const SAMPLES = 15;
const TURNS = 11;
const TARGETS_MS = { step: 17, jump: 34, edit: 50 };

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
      await goToStep(page, 1);
      await lap();
      const heldKey = await heldKeyDelay(page);
      const edit = await sampled(lap, await openForEditing(page, medium));
      return { step, jump, largeStep, largeJump, heldKey, edit };
    });
  });
  const pair = (what: string, target: number, base: number, grown: number) => [
    [what, figure(small.nodes), ...within(target, base)],
    [what, figure(large.nodes), ...within(target, grown), ratioAtMost(2, grown / base)],
  ];
  printTable(
    "The Graph tab in Chromium",
    ["Action", "Nodes", "Drawn", "Target", "Growth (≤ 2×)"],
    [
      ...pair("A step", TARGETS_MS.step, best.step, best.largeStep),
      ...pair("A jump", TARGETS_MS.jump, best.jump, best.largeJump),
      ["A held key's wait", figure(large.nodes), ...within(TARGETS_MS.step, best.heldKey)],
      ["An edit of a listing", figure(medium.nodes), ...within(TARGETS_MS.edit, best.edit)],
    ],
  );
}

export async function keystroke(): Promise<void> {
  const [middle, longest] = spots();
  const best = await withPage(async (page) => {
    const lap = await stopwatch(page);
    return bestOf(TURNS, async () => ({
      middle: await sampled(lap, await openForTyping(page, middle)),
      longest: await sampled(lap, await openForTyping(page, longest)),
    }));
  });
  printTable(
    `From a keystroke in ${FILE_LINES} lines of JavaScript to the drawn graph`,
    ["In the function", "Its lines", "Drawn", "Target"],
    [
      ["Of median length", figure(middle.lines), ...within(TARGETS_MS.edit, best.middle)],
      ["The longest", figure(longest.lines), ...within(TARGETS_MS.edit, best.longest)],
    ],
  );
}

function within(target: number, time: number): string[] {
  return [ms(time), judged(`≤ ${ms(target)}`, time <= target)];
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
