/** The controls that the Run tab shares with the strip under the other tabs. */

import type { RunMove } from "#engine";
import { useDoc } from "../../model/index.ts";
import { Icon } from "../../ui/index.ts";
import { times } from "../follow/tallies.ts";
import { useAnswer } from "../model/answers.ts";
import { countsOf } from "../model/counts.ts";
import { TAB, USES_FEEDBACK } from "../model/fields.ts";
import { movesOf } from "../model/moves.ts";
import { runnerOf } from "../model/runner.ts";

const MOVES: [how: RunMove, text: string, label: string, key: string][] = [
  ["back", "Back", "Step back", "Shift+D"],
  ["into", "Into", "Step into", "d"],
  ["over", "Over", "Step over", "r"],
  ["out", "Out", "Step out", "u"],
];

export function Moves() {
  const doc = useDoc();
  const isIdle = doc.stepCount(TAB) === 0;
  return (
    <>
      <span class="run-moves">
        {MOVES.map(([how, text, label, key]) => (
          <button
            key={how}
            type="button"
            class="button outlined"
            aria-label={label}
            title={`${label} (${key})`}
            disabled={isIdle}
            onClick={() => movesOf(doc).move(how)}
          >
            {text}
          </button>
        ))}
      </span>
      <ThisLine />
    </>
  );
}

function ThisLine() {
  const doc = useDoc();
  const lineAtCursor = () => countsOf(doc).value?.bytecode.get(doc.cursorLine.value);
  const line = lineAtCursor();
  const { value: visits } = useAnswer((abort) => {
    const [recording, place] = [runnerOf(doc).fitting.value, lineAtCursor()?.place];
    const [step, index] = [doc.stepAt(TAB), doc.inspected.value?.index ?? 0];
    if (!recording || !place || step === undefined) return undefined;
    const visit = (forwards: boolean) =>
      recording.ask("visit", [index, place, step, forwards], abort);
    return Promise.all([visit(false), visit(true)]);
  });
  const button = (forwards: boolean, label: string, key: string) => (
    <button
      type="button"
      class="button square"
      aria-label={label}
      title={`${label} (${key})`}
      disabled={visits?.[Number(forwards)] === undefined}
      onClick={() => movesOf(doc).repeat(forwards)}
    >
      <Icon name={forwards ? "next" : "previous"} />
    </button>
  );
  return (
    <span class="run-moves">
      {button(false, "Previous time this line runs", ",")}
      {button(true, "Next time this line runs", ".")}
      <span class="muted run-times">
        {line && (line.count === 0 ? "line never runs" : `line runs ${times(line.count)}`)}
      </span>
    </span>
  );
}

export function FeedbackSwitch() {
  const field = useDoc().field(USES_FEEDBACK);
  return (
    <label
      class="run-switch"
      title="Build the graph from the feedback that this run collected, and try a second call on it"
    >
      <input
        type="checkbox"
        checked={field.value}
        onChange={({ currentTarget }) => {
          field.value = currentTarget.checked;
        }}
      />
      Use the run’s feedback
    </label>
  );
}

export function StopButton() {
  const { isRunning, stop } = runnerOf(useDoc());
  return (
    <button type="button" class="button outlined" disabled={!isRunning.value} onClick={stop}>
      Stop
    </button>
  );
}

export function StepLink({ step }: { step: number }) {
  const { goTo } = movesOf(useDoc());
  return (
    <button type="button" class="link" onClick={() => goTo(step)}>
      step {step + 1}
    </button>
  );
}
