/** Choosing a loop for on-stack replacement, by the line of its `JumpLoop`. */

import { computed } from "@preact/signals";
import { options, setOptions, stale } from "../../state/index.ts";
import { analysedOffsets } from "../analysed.ts";

/** Moves that a jump forces out share its line, and come before it. So the jump is the last. */
export const osrLine = computed(() => {
  const { osr } = options.value;
  if (osr === undefined) return undefined;
  return [...analysedOffsets.value].find(([, { last }]) => last === osr)?.[0];
});

export function toggleOsr(line: number): void {
  const offset = analysedOffsets.value.get(line)?.last;
  if (osrLine.value === line) setOptions({ osr: undefined });
  else if (offset !== undefined && !stale.value) setOptions({ osr: offset });
}
