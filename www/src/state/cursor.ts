/** One cursor drives every view. It is a line of the editor, or an exact step of one pass. */

import { computed, signal } from "@preact/signals";
import { PASSES, type Pass, type Place } from "../../../link/scene.ts";
import { inspected } from "./inspected.ts";
import { endOf, lineOf, type Position, placeOfStep, stepOf, type Timelines } from "./timeline.ts";

export const tab = signal<Pass>("graph");
/** "end" is the finished result of whichever tab is open. */
export const position = signal<Position | "end">("end");

export function positionIn(timelines: Timelines): Position {
  return position.value === "end" ? endOf(timelines, tab.value) : position.value;
}

const timelines = computed(() => inspected.value?.timelines ?? {});
const resolved = computed(() => positionIn(timelines.value));
const steps = new Map(
  PASSES.map((pass) => [pass, computed(() => stepOf(timelines.value, resolved.value, pass))]),
);

/** From 1; 0 before the first instruction. */
export const cursorLine = computed(() => lineOf(timelines.value, resolved.value));

/** A pass's step at the cursor; undefined if the pass refused, or has not run yet. */
export function stepAt(pass: Pass): number | undefined {
  return steps.get(pass)?.value;
}

export function stepCount(pass: Pass): number {
  return timelines.value[pass]?.lines.length ?? 0;
}

/** The open tab's step, as a link names it. */
export const currentPlace = computed<Place | undefined>(() => {
  const timeline = timelines.value[tab.value];
  const step = stepAt(tab.value);
  return timeline && step !== undefined ? placeOfStep(tab.value, timeline, step) : undefined;
});

/** Where a step back and a step forward would go. */
export const neighbours = computed<Position[]>(() => {
  const [timeline, step = 0] = [timelines.value[tab.value], stepAt(tab.value)];
  return [step + 1, step - 1].flatMap((at) =>
    timeline?.lines[at] === undefined ? [] : placeOfStep(tab.value, timeline, at),
  );
});

export function goToLine(line: number): void {
  position.value = { line };
}

/** Moves the cursor, and leaves the tab as it is. */
export function goToStep(pass: Pass, step: number): void {
  const timeline = timelines.value[pass];
  if (!timeline) return;
  const clamped = Math.max(0, Math.min(step, timeline.lines.length - 1));
  position.value = placeOfStep(pass, timeline, clamped);
}

export function stepBy(distance: number): void {
  goToStep(tab.value, (stepAt(tab.value) ?? 0) + distance);
}
