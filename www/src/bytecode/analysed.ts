/** Where each line is in the function that the passes read, which may be the optimizer's output. */

import { computed, signal } from "@preact/signals";
import { perDoc } from "../model/index.ts";
import { indexOf } from "../model/timeline-index.ts";

/** The last offset that each line gave, since the moves that it forces out come before it. */
export type LineOffsets = Map<number, number>;

/** Addresses, raw bytes and source positions are shown rather than hidden. */
export const showsRaw = signal(false);

/** Liveness takes a step at every instruction, reachable or not. */
export const analysedOffsetsOf = perDoc(({ inspected }) =>
  computed<LineOffsets>(() => {
    const timeline = inspected.value?.timelines.liveness;
    return timeline ? indexOf(timeline).lastOffsetOn : new Map();
  }),
);

/** Defined when the pane shows the optimizer's input, and the passes read its output. */
export const outputOffsetsOf = perDoc((doc) =>
  computed(() => {
    const shown = doc.inspected.value;
    const readsOutput =
      shown?.program.origin.input === "listing" &&
      shown.options.reads === "optimized" &&
      !shown.refusals.optimizer &&
      !shown.refusals.liveness;
    return readsOutput ? analysedOffsetsOf(doc).value : undefined;
  }),
);
