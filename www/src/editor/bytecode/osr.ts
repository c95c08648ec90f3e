/** Choosing a loop for on-stack replacement, by the line of its `JumpLoop`. */

import { computed } from "@preact/signals";
import { options, setOptions, stale } from "../../state/index.ts";
import { analysedOffsets } from "../analysed.ts";

export const osrLine = computed(() => {
  const { osr } = options.value;
  if (osr === undefined) return undefined;
  return [...analysedOffsets.value].find(([, offset]) => offset === osr)?.[0];
});

export function toggleOsr(line: number): void {
  const offset = analysedOffsets.value.get(line);
  if (osrLine.value === line) setOptions({ osr: undefined });
  else if (offset !== undefined && !stale.value) setOptions({ osr: offset });
}
