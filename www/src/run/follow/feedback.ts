/** Gives the graph builder the feedback that the run collected. */

import { computed, signal } from "@preact/signals";
import type { RunFeedback } from "#engine";
import { sameData } from "../../../../link/schema.ts";
import { type Doc, perDoc } from "../../model/index.ts";
import { originOf } from "../../model/program.ts";
import { answerOf } from "../model/answers.ts";
import { USES_FEEDBACK } from "../model/fields.ts";
import { type Subject, subjectOf } from "../model/request.ts";
import { runnerOf } from "../model/runner.ts";

interface Collected {
  subject: Subject;
  index: number;
  feedback: RunFeedback;
}

const collectedOf = perDoc(() => signal<Collected | undefined>(undefined));

const indexOf = ({ input, functionIndex }: Doc) =>
  input.value === "source" ? (functionIndex.value ?? 0) : 0;

/** Slots mean nothing in other bytecode, so an edit goes without feedback until it has run. */
export function feedbackOptions(doc: Doc): Partial<RunFeedback> {
  const collected = collectedOf(doc).value;
  if (!collected || !doc.field(USES_FEEDBACK).value || collected.index !== indexOf(doc)) return {};
  const wanted = subjectOf(originOf(doc.content.value), doc.options.value);
  return sameData(collected.subject, wanted) ? collected.feedback : {};
}

export function collectFeedback(doc: Doc): void {
  const wantedIndex = computed(() => indexOf(doc));
  const answer = answerOf(doc, (abort) => {
    const [recording, index] = [runnerOf(doc).fitting.value, wantedIndex.value];
    if (!recording || !doc.field(USES_FEEDBACK).value) return undefined;
    const { subject, ask } = recording;
    return ask("feedback", [index], abort).then((feedback) => ({ subject, index, feedback }));
  });
  // A link's node may exist only in the graph that has the feedback, which is not the first one.
  let linked = doc.field(USES_FEEDBACK).peek() ? doc.selectedNodeKey.peek() : undefined;
  doc.watch(() => {
    const { value } = answer.value;
    collectedOf(doc).value = value;
    if (!value || linked === undefined) return;
    [doc.selectedNodeKey.value, linked] = [linked, undefined];
  });
}
