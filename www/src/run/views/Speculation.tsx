/** A second call, held against the graph that the first call's feedback gave. */

import "./run.css";
import type { BrokenSpeculation } from "#engine";
import { useDoc } from "../../model/index.ts";
import { classes, NodeChip, Panel } from "../../ui/index.ts";
import { useAnswer } from "../model/answers.ts";
import { SECOND_CALL, TAB } from "../model/fields.ts";
import type { Recording } from "../model/recording.ts";
import { runnerOf } from "../model/runner.ts";
import { CallField } from "./CallField.tsx";
import { StepLink } from "./controls.tsx";
import { Registers } from "./Frame.tsx";

export function SecondCall() {
  return (
    <CallField label="Second call" field={SECOND_CALL}>
      <button type="submit" class="button outlined">
        Try it
      </button>
    </CallField>
  );
}

export function Speculation() {
  const doc = useDoc();
  const { value, error } = useAnswer((abort) => {
    const [recording, shown] = [runnerOf(doc).fitting.value, doc.inspected.value];
    if (!recording || !shown) return undefined;
    const isReached = recording.summary.phases.length > 2;
    const broken = isReached && recording.ask("broken", [shown.index, shown.options], abort);
    return Promise.resolve(broken || undefined).then((found) => ({ found, recording, shown }));
  });
  if (!value) return error ? <p class="message">{error}</p> : null;
  const { found, recording, shown } = value;
  const { hints, osr, feedback } = shown.options;
  const isAltered = hints.length > 0 || osr !== undefined;
  return (
    <Panel title="Speculation">
      <div class="run-speculation">
        {found ? (
          <Broken {...{ found, recording }} isDrawn={!isAltered && feedback !== undefined} />
        ) : (
          <p>{whyNone(recording, shown.summary.name || "this function")}</p>
        )}
        {isAltered && recording.calls.length > 1 && (
          <p class="muted">
            That is with the run’s feedback alone, and from the function’s start. The graph on show
            also has your choices in Graph builder.
          </p>
        )}
        <p class="muted">{recording.scope}</p>
      </div>
    </Panel>
  );
}

interface BrokenProps {
  found: BrokenSpeculation;
  recording: Recording;
  /** Its node is one of the graph on show. */
  isDrawn: boolean;
}

function Broken({ found, recording, isDrawn }: BrokenProps) {
  const current = useDoc().stepAt(TAB) === found.step;
  return (
    <>
      <p class={classes("run-broken", { current })}>{found.sentence}</p>
      <p>
        {isDrawn && <NodeChip node={found.node} label={found.operator} />} at{" "}
        <StepLink step={found.step} />
      </p>
      <p class="caption">Its frame state hands back</p>
      <Registers all={found.values} when={{ recording, step: found.resumeStep }} isOnShow />
    </>
  );
}

function whyNone({ calls, summary }: Recording, name: string): string {
  if (calls.length < 2)
    return "Give the Run tab a second call, to see the first speculation that it breaks.";
  if (summary.phases.length < 3) return "The run ended before the second call.";
  const extent = summary.stopped ? ", as far as it ran" : "";
  return `The second call breaks no speculation in ${name}${extent}.`;
}
