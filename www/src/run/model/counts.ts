/** How often each line ran, in the whole run. */

import { computed } from "@preact/signals";
import type { RunPlace } from "#engine";
import { perDoc } from "../../model/index.ts";
import { answerOf } from "./answers.ts";
import { runnerOf } from "./runner.ts";

export interface LineCount {
  count: number;
  place: RunPlace;
}

export const countsOf = perDoc((doc) => {
  const { fitting } = runnerOf(doc);
  const shownIndex = computed(() => doc.inspected.value?.index ?? 0);
  const answer = answerOf(doc, (abort) => {
    const [recording, index] = [fitting.value, shownIndex.value];
    if (!recording?.summary.steps) return undefined;
    return recording.ask("counts", [index], abort).then((all) => ({ ...all, recording, index }));
  });
  return computed(() => {
    const { value: all } = answer.value;
    if (!all || all.recording !== fitting.value) return undefined;
    const instructions = all.index === shownIndex.value ? all.instructions : [];
    // Where a line gave several instructions, its own is the last.
    const bytecode = new Map<number, LineCount>(
      instructions.map(({ line, offset, count }) => [line, { count, place: { offset } }]),
    );
    const source = new Map<number, LineCount>(
      all.sourceLines.map(({ line, count }) => [line, { count, place: { sourceLine: line } }]),
    );
    return { bytecode, source };
  });
});
