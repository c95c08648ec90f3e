/** Under the other tabs: where the run is, and its moves. */

import "./run.css";
import { batch } from "@preact/signals";
import { useDoc } from "../../model/index.ts";
import { IconButton } from "../../ui/index.ts";
import { TAB, USES_FEEDBACK } from "../model/fields.ts";
import { momentOf } from "../model/moment.ts";
import { movesOf } from "../model/moves.ts";
import { runnerOf } from "../model/runner.ts";
import { FeedbackSwitch, Moves, StopButton } from "./controls.tsx";
import { asSentence } from "./Outcome.tsx";

export function RunStrip() {
  const doc = useDoc();
  const { failure, isRunning, putAway, recording } = runnerOf(doc);
  const { isFollowed } = movesOf(doc);
  const moment = momentOf(doc).value.value;
  const problem = failure.value ? asSentence(failure.value) : recording.value?.summary.stopped;
  const close = () =>
    batch(() => {
      doc.field(USES_FEEDBACK).value = false;
      putAway();
    });
  return (
    <section class="toolbar run-strip" aria-label="The run">
      <button
        type="button"
        class="button"
        title="Put the cursor at the run’s step, and show its path and values in the graph"
        aria-pressed={isFollowed.value}
        onClick={() => {
          isFollowed.value = !isFollowed.value;
        }}
      >
        Show the run
      </button>
      <Moves />
      <p>
        {isRunning.value ? (
          "Running…"
        ) : (
          <>
            {problem && <span class="run-widened">{problem} </span>}
            {moment && <span class="muted">{`${moment.step + 1} / ${doc.stepCount(TAB)} `}</span>}
            {moment?.sentence}
          </>
        )}
      </p>
      {isRunning.value && <StopButton />}
      <FeedbackSwitch />
      <IconButton icon="close" label="Put the run away" onClick={close} />
    </section>
  );
}
