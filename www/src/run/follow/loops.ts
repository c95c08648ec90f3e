/** What the run saw in the loops of the function on show. */

import { computed } from "@preact/signals";
import type { RunLoop } from "#engine";
import { perDoc } from "../../model/index.ts";
import { answerOf } from "../model/answers.ts";
import { TAB } from "../model/fields.ts";
import { runnerOf } from "../model/runner.ts";

export const seenLoopsOf = perDoc((doc) => {
  const answer = answerOf(doc, (abort) => {
    const [recording, shown] = [runnerOf(doc).fitting.value, doc.inspected.value];
    const step = doc.stepAt(TAB);
    if (!recording || !shown || step === undefined || doc.tab.value !== "loops") return undefined;
    const asked = recording.ask("loops", [step, shown.index, shown.options], abort);
    return asked.then((loops) => ({ loops, index: shown.index }));
  });
  return computed((): RunLoop[] => {
    const { value } = answer.value;
    return value && value.index === doc.inspected.value?.index ? value.loops : [];
  });
});
