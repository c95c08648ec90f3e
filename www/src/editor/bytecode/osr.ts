/**
 * Choosing a loop for on-stack replacement. The option holds an offset in the analysed function,
 * which may be the optimizer's output, so lines and offsets are matched through its steps.
 */

import { computed } from "@preact/signals";
import { inspected, options, setOptions, stale } from "../../state/index.ts";

const steps = computed(() => inspected.value?.timelines.liveness ?? { offsets: [], lines: [] });

export const osrLine = computed(() => {
  const { osr } = options.value;
  return osr === undefined ? undefined : steps.value.lines[steps.value.offsets.indexOf(osr)];
});

export function toggleOsr(jumpLoopLine: number): void {
  if (osrLine.value === jumpLoopLine) {
    setOptions({ osr: undefined });
    return;
  }
  // Moves that the jump forced out share its line, and come before it.
  const { offsets, lines } = steps.value;
  const onLine = offsets.filter((_, step) => lines[step] === jumpLoopLine);
  if (onLine.length > 0 && !stale.value)
    setOptions({ osr: onLine.reduce((a, b) => Math.max(a, b)) });
}
