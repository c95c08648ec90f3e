/** A call, and the state at each step of it, beside the graph that follows. */

import "./run.css";
import { GraphCanvas } from "../../graph/GraphCanvas.tsx";
import { useDoc } from "../../model/index.ts";
import { embedded } from "../../shell/embed.ts";
import { Splitter } from "../../ui/index.ts";
import { CALL, USES_FEEDBACK } from "../model/fields.ts";
import { momentOf } from "../model/moment.ts";
import { runnerOf } from "../model/runner.ts";
import { CallField } from "./CallField.tsx";
import { FeedbackSwitch, Moves, StopButton } from "./controls.tsx";
import { Frame } from "./Frame.tsx";
import { Outcome } from "./Outcome.tsx";
import { Output } from "./Output.tsx";
import { SecondCall, Speculation } from "./Speculation.tsx";
import { Stack } from "./Stack.tsx";

export function RunTab() {
  const doc = useDoc();
  const usesFeedback = doc.field(USES_FEEDBACK).value;
  const shown = doc.inspected.value;
  if (!shown) return <p class="message">There is nothing to run until the text has a result.</p>;
  return (
    <div class="run-tab">
      <CallField label="Call" field={CALL}>
        <button type="submit" class="button primary">
          Run
        </button>
        <StopButton />
      </CallField>
      <Outcome />
      {usesFeedback && <SecondCall />}
      <div class="toolbar">
        <Moves />
        <span class="spacer" />
        <FeedbackSwitch />
      </div>
      <div class="run-body">
        <div class="run-state" aria-busy={runnerOf(doc).isRunning}>
          {usesFeedback && embedded && <Speculation />}
          <State />
        </div>
        <Splitter label="Width of the values" property="--run-width" sizes="before" />
        <section class="run-graph" aria-label="The graph, following the run">
          {shown.options.osr !== undefined && (
            <p class="graph-notice">
              This graph is entered by on-stack replacement, and the run was not, so it does not
              follow.{" "}
              <button type="button" class="link" onClick={() => doc.setOptions({ osr: undefined })}>
                Build from the start
              </button>
            </p>
          )}
          <GraphCanvas />
        </section>
      </div>
    </div>
  );
}

function State() {
  const doc = useDoc();
  const [moment, recording] = [momentOf(doc).value.value, runnerOf(doc).recording.value];
  if (!moment) return recording ? <Output recording={recording} /> : null;
  return (
    <>
      <Frame moment={moment} />
      <Stack moment={moment} />
      <Output recording={moment.recording} moment={moment} />
    </>
  );
}
