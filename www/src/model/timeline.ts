/** Translates between a pass's steps, places in links, and the editor's lines. */

import type { Timeline } from "#engine";
import type { Place } from "../../../link/scene.ts";
import { indexOf } from "./timeline-index.ts";

/** Where the user is, in terms that still mean something after the input changes. */
export type Position = Place | { line: number };

export type Timelines = Record<string, Timeline & { ownOffsets?: boolean; backward?: boolean }>;

export function placeOfStep(pass: string, timeline: Timeline, step: number): Place {
  const occurrence = indexOf(timeline).occurrences[step] ?? 0;
  return { pass, offset: timeline.offsets[step] ?? -1, occurrence };
}

/** The place itself; failing that, the last step at the nearest offset before it. */
export function stepOfPlace(timeline: Timeline, { offset, occurrence }: Place): number {
  const index = indexOf(timeline);
  return index.stepsAt.get(offset)?.[occurrence] ?? index.lastStepUpToOffset(offset);
}

/** The last step of a pass; the last line, if the pass refused. */
export function endOf(timelines: Timelines, pass: string): Position {
  const timeline = timelines[pass];
  if (timeline) return placeOfStep(pass, timeline, timeline.offsets.length - 1);
  return { line: Math.max(0, ...Object.values(timelines).map((other) => indexOf(other).lastLine)) };
}

export function lineOf(timelines: Timelines, position: Position): number {
  return "line" in position ? position.line : (instructionAt(timelines, position)?.line ?? 0);
}

export function stepOf(timelines: Timelines, position: Position, pass: string): number | undefined {
  const timeline = timelines[pass];
  if (!timeline) return undefined;
  if ("pass" in position && position.pass === pass) return stepOfPlace(timeline, position);
  const index = indexOf(timeline);
  const at = "pass" in position ? instructionAt(timelines, position) : undefined;
  // One line may give several optimized instructions, which the steps over the input do not count.
  const sameOffsets =
    "pass" in position && !timeline.ownOffsets && !timelines[position.pass]?.ownOffsets;
  if (at && sameOffsets) return index.lastStepUpToOffset(at.offset);
  const line = lineOf(timelines, position);
  // Where a line gave no instruction, a backward pass knows what holds there from the next one.
  return timeline.backward ? index.lastStepFromLine(line) : index.lastStepUpToLine(line);
}

/** A step that belongs to no instruction leaves the cursor where the one before it did. */
function instructionAt(timelines: Timelines, place: Place) {
  const timeline = timelines[place.pass];
  if (!timeline) return undefined;
  let step = stepOfPlace(timeline, place);
  while (timeline.offsets[step] === -1) step -= 1;
  const [offset, line] = [timeline.offsets[step], timeline.lines[step]];
  return offset === undefined || line === undefined ? undefined : { offset, line };
}
