/** Choosing a loop for on-stack replacement, by the line of its `JumpLoop`. */

import { computed } from "@preact/signals";
import { type Doc, perDoc } from "../model/index.ts";
import { analysedOffsetsOf } from "./analysed.ts";

export const osrLineOf = perDoc((doc) =>
  computed(() => {
    const { osr } = doc.options.value;
    if (osr === undefined) return undefined;
    return [...analysedOffsetsOf(doc).value].find(([, offset]) => offset === osr)?.[0];
  }),
);

export function toggleOsr(doc: Doc, line: number): void {
  const offset = analysedOffsetsOf(doc).value.get(line);
  if (osrLineOf(doc).value === line) doc.setOptions({ osr: undefined });
  else if (offset !== undefined && !doc.stale.value) doc.setOptions({ osr: offset });
}
