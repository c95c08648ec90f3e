/** The run, laid over the graph. */

import { computed } from "@preact/signals";
import { type GraphOverlay, perDoc } from "../../model/index.ts";
import { answerOf } from "../model/answers.ts";
import { TAB } from "../model/fields.ts";
import { movesOf } from "../model/moves.ts";
import { runnerOf } from "../model/runner.ts";

export const overlayOf = perDoc((doc) => {
  const answer = answerOf(doc, (abort) => {
    const [recording, shown] = [runnerOf(doc).fitting.value, doc.inspected.value];
    const step = doc.stepAt(TAB);
    if (!recording || !shown || step === undefined || !movesOf(doc).isFollowed.value) return;
    // That graph does not start where the run did.
    if (shown.options.osr !== undefined) return;
    const asked = recording.ask("graph", [step, shown.index, shown.options], abort);
    return asked.then((graph) => ({ graph, shown }));
  });
  return computed((): GraphOverlay | undefined => {
    const { value } = answer.value;
    if (!value) return undefined;
    // Node ids hold for one result only.
    const graph = value.shown === doc.inspected.value ? value.graph : undefined;
    return {
      lit: new Set(graph?.lit),
      labels: new Map(graph?.values.map(({ node, text }) => [node, text])),
      taken: new Map(graph?.taken.map(({ node, input }) => [node, input])),
    };
  });
});
