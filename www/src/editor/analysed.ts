/** Where each line is in the function that the passes read, which may be the optimizer's output. */

import { computed } from "@preact/signals";
import { inspected } from "../state/index.ts";

/** The first and last offset that each line gave. A line that gave nothing is absent. */
export type LineOffsets = Map<number, { first: number; last: number }>;

/** Liveness takes a step at every instruction, reachable or not. */
export const analysedOffsets = computed(() => {
  const { offsets = [], lines = [] } = inspected.value?.timelines.liveness ?? {};
  const byLine: LineOffsets = new Map();
  for (const [step, offset] of offsets.entries()) {
    const line = lines[step];
    if (!line) continue;
    const { first, last } = byLine.get(line) ?? { first: offset, last: offset };
    byLine.set(line, { first: Math.min(first, offset), last: Math.max(last, offset) });
  }
  return byLine;
});

export const readsOutput = computed(() => {
  const input = inspected.value;
  return (
    input?.options.reads === "optimized" && !input.refusals.optimizer && !input.refusals.liveness
  );
});
