/** The step that a new recording is shown at. */

import type { Doc } from "../../model/index.ts";
import { TAB } from "./fields.ts";
import type { Recording } from "./recording.ts";

/** How far into a call to look for the function that it calls. */
const LOOKAHEAD = 60;

/** The document's own, unless an edit has left that outside the function being edited. */
export async function openingStep(doc: Doc, recording: Recording, isEdit: boolean) {
  const { ask, summary } = recording;
  const [kept, index] = [doc.ownSteps.peek()[TAB], doc.inspected.peek()?.index ?? 0];
  if (summary.steps === 0) return 0;
  if (kept !== undefined) {
    const step = Math.min(kept, summary.steps - 1);
    const inside = isEdit ? (await ask("step", [step])).place.fn : undefined;
    if (inside === undefined || inside === index) return step;
  }
  const [entry, call] = [await ask("firstStep", [index]), summary.phases[1]?.step];
  if (isEdit || call === undefined || (entry ?? -1) >= call) return entry ?? call ?? 0;
  return (await firstCallee(recording, call)) ?? entry ?? call;
}

async function firstCallee({ ask, summary }: Recording, from: number) {
  const length = Math.min(LOOKAHEAD, summary.steps - from);
  const steps = await Promise.all(Array.from({ length }, (_, at) => ask("step", [from + at])));
  return steps.find(({ place }) => place.fn !== undefined)?.place.step;
}
