import type { Page } from "@playwright/test";
import { goToStep, slider } from "../../tests/browser/support/page.ts";
import { openListing, withPage } from "../browser.ts";
import { openForEditing } from "../editing.ts";
import { type Lap, stopwatch } from "../stopwatch.ts";
import type { Subject, Subjects } from "../subjects.ts";
import { figure, judged, median, ms, printTable, ratioAtMost } from "../table.ts";

const SAMPLES = 15;
const EDIT_TARGET_MS = 50;

/** Where each sample goes, among `count` steps. No two in a row go to the same one. */
const MOVES: Record<string, (sample: number, count: number) => number> = {
  "A step": (sample, count) => Math.floor(count / 2) + (sample % 8),
  "A jump": (sample, count) => Math.floor(((sample * 0.618 + 0.1) % 1) * count) + 1,
};

export async function page(subjects: Subjects): Promise<void> {
  const [small, medium, large] = [
    await subjects.ofAbout(100),
    await subjects.ofAbout(500),
    await subjects.ofAbout(10_000),
  ];
  const rows = await withPage(async (page) => {
    const lap = await stopwatch(page);
    const [base, grown] = [await moves(page, lap, small), await moves(page, lap, large)];
    const edit = await openForEditing(page, medium);
    const edited = await sampled(lap, edit);

    const row = (what: string, { nodes }: Subject, { updated, drawn }: Lap) => [
      what,
      figure(nodes),
      ms(updated),
      ms(drawn),
    ];
    return [
      ...[...base].flatMap(([move, before]) => {
        const after = grown.get(move) ?? before;
        const growth = `${ratioAtMost(2, after.drawn / before.drawn)} (≤ 2×)`;
        return [row(move, small, before), [...row(move, large, after), growth]];
      }),
      [
        ...row("An edit", medium, edited),
        judged(`≤ ${ms(EDIT_TARGET_MS)}`, edited.drawn <= EDIT_TARGET_MS),
      ],
    ];
  });
  printTable(
    "The Graph tab in Chromium",
    ["Action", "Nodes", "Document updated", "Drawn", "Target"],
    rows,
  );
}

async function moves(
  page: Page,
  lap: () => Promise<Lap>,
  { listing }: Subject,
): Promise<Map<string, Lap>> {
  await openListing(page, listing);
  const count = Number(await slider(page).getAttribute("max"));
  const laps = new Map<string, Lap>();
  for (const [name, stepOf] of Object.entries(MOVES)) {
    laps.set(name, await sampled(lap, (sample) => goToStep(page, stepOf(sample, count))));
  }
  return laps;
}

async function sampled(
  lap: () => Promise<Lap>,
  act: (sample: number) => Promise<void>,
): Promise<Lap> {
  await lap();
  const laps = [];
  for (let sample = 0; sample < SAMPLES; sample++) {
    await act(sample);
    laps.push(await lap());
  }
  return {
    updated: median(laps.map((each) => each.updated)),
    drawn: median(laps.map((each) => each.drawn)),
  };
}
