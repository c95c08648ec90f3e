/** A debugger's moves. Each starts where the last one ended, however fast they are asked for. */

import { batch, signal } from "@preact/signals";
import type { RunMove, RunPlace } from "#engine";
import { perDoc, report } from "../../model/index.ts";
import { countsOf } from "./counts.ts";
import { ELSEWHERE, TAB } from "./fields.ts";
import type { Recording } from "./recording.ts";
import { runnerOf } from "./runner.ts";

type Finder = (ask: Recording["ask"], from: number, shown: number) => Promise<number | undefined>;

export const movesOf = perDoc((doc) => {
  const { fitting } = runnerOf(doc);
  /** The run leads the cursor, until another pass is stepped. */
  const isFollowed = signal(doc.tab.peek() === TAB || doc.field(ELSEWHERE).peek() === "followed");
  let queue = Promise.resolve();

  function goTo(step: number): void {
    batch(() => {
      isFollowed.value = true;
      doc.goToStep(TAB, step);
    });
  }

  function go(find: Finder): void {
    queue = queue.then(async () => {
      const [recording, from] = [fitting.peek(), doc.stepAt(TAB)];
      if (!recording || from === undefined) return;
      try {
        const step = await find(recording.ask, from, doc.inspected.peek()?.index ?? 0);
        if (step !== undefined && recording === fitting.peek()) goTo(step);
      } catch (thrown) {
        if (recording === fitting.peek()) report(thrown);
      }
    });
  }

  const placeOf = (line: number) => countsOf(doc).peek()?.bytecode.get(line)?.place;
  const visit =
    (place: RunPlace, forwards: boolean): Finder =>
    (ask, from, shown) =>
      ask("visit", [shown, place, from, forwards]);
  const nearest =
    (place: RunPlace, forwards: boolean): Finder =>
    async (...at) =>
      (await visit(place, forwards)(...at)) ?? visit(place, !forwards)(...at);

  return {
    isFollowed,
    goTo,
    /** With no time on that side, the nearest on the other. */
    goToVisit: (place: RunPlace, forwards: boolean) => go(nearest(place, forwards)),
    move: (how: RunMove) => go((ask, from) => ask("move", [from, how])),
    /** The next or previous time that the cursor's line runs. */
    repeat(forwards: boolean): void {
      const place = placeOf(doc.cursorLine.peek());
      if (place) go(visit(place, forwards));
    },
    /** The start of the function on show, if it ran. */
    enter: () => go((ask, _, shown) => ask("firstStep", [shown])),
    /** This time that a line runs, or else the next, or else the last. */
    seek(line: number): void {
      const place = placeOf(line);
      if (!place) return;
      go(async (ask, from, shown) => {
        const here = (await ask("step", [from])).place;
        if (here.fn === shown && here.line === line) return from;
        return nearest(place, true)(ask, from, shown);
      });
    },
  };
});
