/** Where each line is in the function that the passes read, which may be the optimizer's output. */

import { computed } from "@preact/signals";
import { inspected } from "../state/index.ts";

/** The last offset that each line gave, since the moves that it forces out come before it. */
export type LineOffsets = Map<number, number>;

/** Liveness takes a step at every instruction, reachable or not. */
export const analysedOffsets = computed(() => {
  const { offsets = [], lines = [] } = inspected.value?.timelines.liveness ?? {};
  const byLine: LineOffsets = new Map();
  for (const [step, offset] of offsets.entries()) {
    const line = lines[step];
    if (line) byLine.set(line, Math.max(offset, byLine.get(line) ?? offset));
  }
  return byLine;
});

export const readsOutput = computed(() => {
  const input = inspected.value;
  return (
    input?.options.reads === "optimized" && !input.refusals.optimizer && !input.refusals.liveness
  );
});
