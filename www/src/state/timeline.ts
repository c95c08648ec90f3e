/** Translates between a pass's steps, places in links, and the editor's lines. */

import type { Timeline } from "#engine";
import type { Pass, Place } from "../../../link/scene.ts";
import { indexOf } from "./timeline-index.ts";

/** Where the user is, in terms that still mean something after the input changes. */
export type Position = Place | { line: number };

export type Timelines = Partial<Record<Pass, Timeline>>;

export function placeOfStep(pass: Pass, timeline: Timeline, step: number): Place {
  const occurrence = indexOf(timeline).occurrences[step] ?? 0;
  return { pass, offset: timeline.offsets[step] ?? -1, occurrence };
}

/** The place itself; failing that, the last step at the nearest offset before it. */
export function stepOfPlace(timeline: Timeline, { offset, occurrence }: Place): number {
  const index = indexOf(timeline);
  return index.stepsAt.get(offset)?.[occurrence] ?? index.lastStepUpToOffset(offset);
}

/** The last step of a pass; the last line, if the pass refused. */
export function endOf(timelines: Timelines, pass: Pass): Position {
  const timeline = timelines[pass];
  if (timeline) return placeOfStep(pass, timeline, timeline.offsets.length - 1);
  return { line: Math.max(0, ...Object.values(timelines).map((other) => indexOf(other).lastLine)) };
}

export function lineOf(timelines: Timelines, position: Position): number {
  return "line" in position ? position.line : (instructionAt(timelines, position)?.line ?? 0);
}

export function stepOf(timelines: Timelines, position: Position, pass: Pass): number | undefined {
  const timeline = timelines[pass];
  if (!timeline) return undefined;
  const index = indexOf(timeline);
  if ("line" in position) return index.lastStepUpToLine(position.line);
  if (position.pass === pass) return stepOfPlace(timeline, position);

  const at = instructionAt(timelines, position);
  if (!at) return 0;
  // One line may give several optimized instructions, which only the optimizer's steps do not count.
  const sameOffsets = pass !== "optimizer" && position.pass !== "optimizer";
  return sameOffsets ? index.lastStepUpToOffset(at.offset) : index.lastStepUpToLine(at.line);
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
