/** What has been printed and thrown by a step. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { RunText } from "#engine";
import { useDoc } from "../../model/index.ts";
import { classes, Panel } from "../../ui/index.ts";
import type { Moment } from "../model/moment.ts";
import { movesOf } from "../model/moves.ts";
import type { Recording } from "../model/recording.ts";
import { StepLink } from "./controls.tsx";

const MOST_LINES = 100;
const LONGEST_LINE = 2000;

export function Output({ recording, moment }: { recording: Recording; moment?: Moment }) {
  const { goTo } = movesOf(useDoc());
  const { output, thrown, steps } = recording.summary;
  const step = moment?.step ?? 0;
  // A line that was cut off from its step by a limit is put at the last one.
  const printed = moment && step < steps - 1 ? moment.printed : output.length;
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => list.current?.scrollTo({ top: list.current.scrollHeight }), [printed]);
  if (output.length === 0 && !thrown) return null;

  const [first, next] = [Math.max(0, printed - MOST_LINES), output[printed] ?? thrown];
  const line = ({ step: at, text }: RunText, key: number, isError = false) => (
    <li key={key} class={classes("code", { changed: at === step, thrown: isError })}>
      <button type="button" title={`Go to step ${at + 1}`} onClick={() => goTo(at)}>
        {isError && "Uncaught "}
        {text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text}
      </button>
    </li>
  );
  return (
    <Panel title="Output">
      {first > 0 && <p class="muted">{first.toLocaleString("en")} earlier lines</p>}
      <ol ref={list} class="run-output">
        {output.slice(first, printed).map((each, index) => line(each, first + index))}
        {thrown && thrown.step <= step && line(thrown, -1, true)}
      </ol>
      {next && next.step > step && (
        <p class="muted">
          {printed > 0 ? "More" : "The first"} comes at <StepLink step={next.step} />.
        </p>
      )}
    </Panel>
  );
}
