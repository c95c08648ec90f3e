/** Translates between a pass's steps, places in links, and the editor's lines. */

import type { Timeline } from "#engine";
import type { Pass, Place } from "../link/scene.ts";

/** Where the user is, in terms that still mean something after the input changes. */
export type Position = Place | { line: number } | "end";

export type Timelines = Partial<Record<Pass, Timeline>>;

export function placeOfStep(pass: Pass, timeline: Timeline, step: number): Place {
  const offset = timeline.offsets[step] ?? -1;
  const occurrence = timeline.offsets.slice(0, step).filter((other) => other === offset).length;
  return { pass, offset, occurrence };
}

/** The place itself; failing that, the last step at the nearest offset before it. */
export function stepOfPlace(timeline: Timeline, place: Place): number {
  let seen = 0;
  for (const [step, offset] of timeline.offsets.entries()) {
    if (offset === place.offset && seen++ === place.occurrence) return step;
  }
  return lastStepUpTo(timeline.offsets, place.offset);
}

/** A step that belongs to no instruction leaves the cursor where the one before it did. */
export function lineOf(timelines: Timelines, position: Position): number {
  if (position === "end") {
    const lines = Object.values(timelines).map((timeline) => timeline.lines.reduce(max, 0));
    return lines.reduce(max, 0);
  }
  if ("line" in position) return position.line;
  const timeline = timelines[position.pass];
  if (!timeline) return 0;
  const step = stepOfPlace(timeline, position);
  return timeline.lines.findLast((line, index) => index <= step && line > 0) ?? 0;
}

export function stepOf(timelines: Timelines, position: Position, pass: Pass): number | undefined {
  const timeline = timelines[pass];
  if (!timeline) return undefined;
  if (position === "end") return timeline.lines.length - 1;
  if ("pass" in position && position.pass === pass) return stepOfPlace(timeline, position);
  const line = lineOf(timelines, position);
  return lastStepUpTo(timeline.lines, line, 1);
}

/** The last step among those with the greatest value from `least` to `limit`; else the first. */
function lastStepUpTo(values: number[], limit: number, least = -1): number {
  let best = { step: 0, value: least };
  for (const [step, value] of values.entries()) {
    if (value >= best.value && value <= limit) best = { step, value };
  }
  return best.step;
}

function max(a: number, b: number): number {
  return Math.max(a, b);
}
