/** Where each line is in the function that the passes read, which may be the optimizer's output. */

import { computed } from "@preact/signals";
import { inspected } from "../state/index.ts";
import { indexOf } from "../state/timeline-index.ts";

/** The last offset that each line gave, since the moves that it forces out come before it. */
export type LineOffsets = Map<number, number>;

/** Liveness takes a step at every instruction, reachable or not. */
export const analysedOffsets = computed<LineOffsets>(() => {
  const timeline = inspected.value?.timelines.liveness;
  return timeline ? indexOf(timeline).lastOffsetOn : new Map();
});

export const readsOutput = computed(() => {
  const input = inspected.value;
  return (
    input?.options.reads === "optimized" && !input.refusals.optimizer && !input.refusals.liveness
  );
});
