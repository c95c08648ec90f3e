/** What a run adds to the predictions: its arguments, and the values that it went through. */

import type { LoopValue, LoopView, RunLoop } from "#engine";
import type { Doc } from "../model/index.ts";
import { seenLoopsOf } from "../run/follow/loops.ts";

export interface Seen {
  /** One for each iteration; none where it was not reached, or not a number. */
  values: (number | undefined)[];
  /** The iteration that the run's step is in. */
  current: number | undefined;
}

export function seenOf(stays: RunLoop[], loop: LoopView, value: LoopValue): Seen | undefined {
  const stay = stays.find(({ offset }) => offset === loop.header);
  // A value that nothing reads is named by the header, where its register holds something else.
  const isRead = value.offset !== loop.header || value.lines.includes(loop.line);
  const candidates = value.isHeaderPhi
    ? stay?.registers
    : stay?.reads.filter(({ offset }) => isRead && offset === value.offset);
  const series = candidates?.find(({ register }) => register === value.register);
  if (!series) return undefined;
  const end = series.values.findLastIndex((each) => each !== undefined) + 1;
  return { values: series.values.slice(0, end), current: stay?.current };
}

export function runArguments(doc: Doc): Record<string, string> {
  const [stay] = seenLoopsOf(doc).value;
  return Object.fromEntries(stay?.arguments.map(({ register, text }) => [register, text]) ?? []);
}

/** As the engine reads them: `a1=10`. The run's stand in for those that are not typed. */
export function spellArguments(doc: Doc): string[] {
  const typed = Object.entries(doc.loopArguments.value).filter(([, text]) => text.trim() !== "");
  const all = { ...runArguments(doc), ...Object.fromEntries(typed) };
  return Object.entries(all).map(([register, text]) => `${register}=${text}`);
}
