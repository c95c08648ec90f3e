/** How the whole run went, whichever step is on show. */

import { useDoc } from "../../model/index.ts";
import type { Recording } from "../model/recording.ts";
import { runnerOf } from "../model/runner.ts";
import { StepLink } from "./controls.tsx";

export function Outcome() {
  const { failure, isRunning, recording } = runnerOf(useDoc());
  return (
    <div class="run-outcome" role="status" aria-label="Outcome">
      {isRunning.value ? (
        <p class="problem note">Running…</p>
      ) : failure.value ? (
        <p class="problem error">{asSentence(failure.value)}</p>
      ) : (
        recording.value && <Finished recording={recording.value} />
      )}
    </div>
  );
}

function Finished({ recording: { summary, calls, listingName } }: { recording: Recording }) {
  const { steps, phases, thrown, stopped, notes } = summary;
  const result = calls[0]?.trim() ? phases[1]?.result : undefined;
  const second = phases[2]?.result;
  return (
    <>
      {result !== undefined && (
        <p class="problem">
          The call gives <code>{result}</code>
          {second !== undefined && (
            <>
              , and the second <code>{second}</code>
            </>
          )}
        </p>
      )}
      {calls.length === 0 && !thrown && !stopped && (
        <p class="problem note">
          {listingName ? `Type a call of ${listingName}` : "Only the file has run. Type a call"},
          and press Enter.
        </p>
      )}
      {thrown && (
        <p class="problem error">
          It throws{steps > 0 && " at "}
          {steps > 0 && <StepLink step={thrown.step} />}: <code>{thrown.text}</code>
        </p>
      )}
      {stopped && (
        <p class="problem warning">
          {stopped}{" "}
          {steps > 0 && (
            <>
              All is kept up to <StepLink step={steps - 1} />.
            </>
          )}
        </p>
      )}
      {notes.map((note) => (
        <p key={note} class="problem warning">
          {note}
        </p>
      ))}
    </>
  );
}

export function asSentence(message: string): string {
  return `${message.charAt(0).toUpperCase()}${message.slice(1).replace(/\.$/, "")}.`;
}
