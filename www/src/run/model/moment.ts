import type { RunStep } from "#engine";
import { perDoc } from "../../model/index.ts";
import { answerOf } from "./answers.ts";
import { TAB } from "./fields.ts";
import type { Recording } from "./recording.ts";
import { runnerOf } from "./runner.ts";

export interface Moment extends RunStep {
  recording: Recording;
  step: number;
}

/** The state at the run's step. */
export const momentOf = perDoc((doc) =>
  answerOf<Moment>(doc, (abort) => {
    const [recording, step] = [runnerOf(doc).recording.value, doc.stepAt(TAB)];
    if (!recording || step === undefined) return undefined;
    return recording.ask("step", [step], abort).then((state) => ({ ...state, recording, step }));
  }),
);
