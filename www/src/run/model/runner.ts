/**
 * Decides when a document's code runs: while the Run tab is open, while the graph is built from a
 * run's feedback, and for a link that was made with a run on show. Nothing else starts one.
 */

import { batch, computed, signal, untracked } from "@preact/signals";
import { sameData } from "../../../../link/schema.ts";
import { during, messageOf } from "../../engine/index.ts";
import { type Doc, perDoc } from "../../model/index.ts";
import { CALL, ELSEWHERE, SECOND_CALL, TAB, USES_FEEDBACK } from "./fields.ts";
import { openingStep } from "./opening.ts";
import type { Recording } from "./recording.ts";
import { callsOf, type Plan, subjectOf } from "./request.ts";

/** A run takes two new workers, so it waits for a pause in the typing. */
const PAUSE_MS = 150;

export const runnerOf = perDoc((doc) => {
  const plan = planOf(doc);
  /** The last one. While the text is being run again, it is of an earlier text. */
  const recording = signal<Recording | undefined>(undefined);
  const failure = signal<string | undefined>(undefined);
  const stopper = signal<AbortController | undefined>(undefined);
  /** From the start of a run until it is put away. */
  const isOn = signal(doc.field(ELSEWHERE).peek() !== "off");
  let started: Plan | undefined;
  let closers: { shown?: AbortController; coming?: AbortController | undefined } = {};

  async function start(wanted: Plan): Promise<void> {
    const isEdit = started !== undefined && started.subject !== wanted.subject;
    const [stop, close] = [new AbortController(), new AbortController()];
    closers.coming?.abort();
    [started, closers.coming] = [wanted, close];
    batch(() => {
      isOn.value = true;
      stopper.value = stop;
    });
    let outcome: { made: Recording; step: number } | { error: string };
    try {
      if (isEdit) await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      const { record } = await import("./recording.ts");
      const work = record(wanted, { stop: stop.signal, close: close.signal });
      const made = await during("Running", work, () => stop.abort());
      outcome = { made, step: await openingStep(doc, made, isEdit) };
    } catch (thrown) {
      outcome = { error: messageOf(thrown) };
    }
    if (close.signal.aborted) return;
    const earlier = closers.shown;
    closers = { shown: close };
    batch(() => {
      stopper.value = undefined;
      failure.value = "error" in outcome ? outcome.error : undefined;
      recording.value = "made" in outcome ? outcome.made : undefined;
      if ("step" in outcome) doc.goToStep(TAB, outcome.step);
    });
    earlier?.abort();
  }

  function putAway(): void {
    started = undefined;
    batch(() => {
      isOn.value = false;
      recording.value = failure.value = stopper.value = undefined;
    });
    for (const closer of Object.values(closers)) closer?.abort();
  }

  doc.onClose(putAway);
  doc.watch(() => {
    const wanted = plan.value;
    const isAsked = doc.tab.value === TAB || doc.field(USES_FEEDBACK).value;
    if (!wanted || wanted === started) return;
    const isSameCode = isOn.peek() && (started ?? wanted).subject === wanted.subject;
    untracked(() => (isAsked || isSameCode ? void start(wanted) : putAway()));
  });

  return {
    recording,
    /** The recording, if it is of the bytecode on show. */
    fitting: computed(() =>
      recording.value?.subject === plan.value?.subject ? recording.value : undefined,
    ),
    failure,
    isOn,
    isRunning: computed(() => stopper.value !== undefined),
    stop: () => stopper.peek()?.abort(),
    putAway,
    /** Runs from the start, with this as one of the calls. */
    submit(field: typeof CALL, text: string): void {
      const before = plan.peek();
      batch(() => {
        if (text !== doc.field(field).peek()) doc.field(field).value = text;
        const { [TAB]: _, ...others } = doc.ownSteps.peek();
        if (field === CALL) doc.ownSteps.value = others;
      });
      if (before && before === plan.peek()) void start(before);
    },
  };
});

/** It and its subject keep their identity for as long as they are equal. */
function planOf({ inspected, field }: Doc) {
  const subject = stable(() => {
    const shown = inspected.value;
    return shown && subjectOf(shown.program.origin, shown.options);
  });
  const calls = stable(() =>
    callsOf(field(CALL).value, field(USES_FEEDBACK).value ? field(SECOND_CALL).value : ""),
  );
  return computed(() => subject.value && { subject: subject.value, calls: calls.value });
}

function stable<T>(read: () => T) {
  let last: T;
  return computed(() => {
    const next = read();
    if (!sameData(last, next)) last = next;
    return last;
  });
}
