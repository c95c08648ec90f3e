/** How long each pass took on this function, by the clock of the worker that ran it. */

import { useEffect, useState } from "preact/hooks";
import type { PassTime } from "#engine";
import { useDoc } from "../model/index.ts";
import { Panel } from "../ui/index.ts";
import "../ui/bindings.css";

/** Keeps the question out of the way of those that a keystroke or a step is waiting for. */
const QUIET_MS = 150;
/** A browser's clock is no finer than this. */
const FINEST_MS = 0.1;

export function TimesPanel() {
  const times = usePassTimes();
  if (times.length === 0) return null;
  const total = times.reduce((sum, { milliseconds }) => sum + milliseconds, 0);
  return (
    <Panel title="Pass times" aside={duration(total)} folded>
      <dl class="bindings" title="Borescope’s own times, with the recording of steps; not V8’s">
        {times.map(({ pass, milliseconds }) => (
          <div key={pass}>
            <dt class="muted">{pass}</dt>
            <dd>{duration(milliseconds)}</dd>
          </div>
        ))}
      </dl>
    </Panel>
  );
}

/** A pass runs when it is first asked about, so any new answer may bring a new time. */
function usePassTimes(): PassTime[] {
  const input = useDoc().inspected.value;
  const [times, setTimes] = useState<PassTime[]>([]);
  useEffect(() => {
    if (!input) return void setTimes([]);
    let [timer, isCurrent] = [0, true];
    const ask = async () => {
      // After a crash or a cancel, another call would start the engine again unasked.
      if (input.interruption.peek()) return;
      const found = await input.call("passTimes").catch(() => []);
      if (isCurrent) setTimes(found);
    };
    const unsubscribe = input.answerCount.subscribe(() => {
      clearTimeout(timer);
      timer = window.setTimeout(ask, QUIET_MS);
    });
    return () => {
      isCurrent = false;
      clearTimeout(timer);
      unsubscribe();
    };
  }, [input]);
  return times;
}

function duration(milliseconds: number): string {
  if (milliseconds < FINEST_MS / 2) return `under ${FINEST_MS} ms`;
  return `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;
}
