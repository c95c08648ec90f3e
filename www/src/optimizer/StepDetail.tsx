/** The current step opened into its events. Choosing one shows the sets just after it. */

import { useState } from "preact/hooks";
import type { OptimizerSummary } from "#engine";
import { useDoc, useQuery, useStep } from "../model/index.ts";
import { Sets, SetsLegend } from "./Sets.tsx";

/** A call with thousands of arguments has thousands of events. */
const EVENTS_AT_ONCE = 200;

export function StepDetail({ summary }: { summary: OptimizerSummary }) {
  const { inspected, stepAt, input: kind } = useDoc();
  const [step, input] = [stepAt("optimizer"), inspected.value];
  const [choice, setChoice] = useState({ input, step, event: -1 });
  const [limit, setLimit] = useState(EVENTS_AT_ONCE);
  const chosen = choice.input === input && choice.step === step ? choice.event : -1;
  const { value } = useStep("optimizer");
  const within = useQuery(
    "optimizerEvent",
    step === undefined || chosen < 0 ? undefined : [step, chosen],
  );
  const events = value?.events ?? [];
  const state = within.value ?? value?.state;

  return (
    <div class="optimizer-detail">
      <section aria-label="Events in this step">
        <h3 class="caption">In this step</h3>
        <ol class="optimizer-events">
          {events.slice(0, limit).map((text, event) => (
            <li key={event}>
              <button
                type="button"
                aria-pressed={event === chosen}
                onClick={() => setChoice({ input, step, event: event === chosen ? -1 : event })}
              >
                {text}
              </button>
            </li>
          ))}
        </ol>
        {events.length > limit && (
          <button type="button" class="link" onClick={() => setLimit(limit * 4)}>
            Show more of the {events.length} events
          </button>
        )}
      </section>
      <section aria-label="Rings and flush queue">
        <h3 class="caption">{chosen < 0 ? "After this step" : `After event ${chosen + 1}`}</h3>
        {state && <Sets state={state} rings />}
        <SetsLegend />
        <p class="optimizer-legend">{allocationNote(summary, kind.value === "source")}</p>
      </section>
    </div>
  );
}

function allocationNote(summary: OptimizerSummary, isSource: boolean): string {
  const { locals, localsStated, allocationsStated } = summary;
  if (isSource) return `Temporaries begin at r${locals}; the generator takes and frees them.`;
  const source = (stated: boolean) => (stated ? "stated" : "inferred");
  const base = `Temporaries begin at r${locals} (${source(localsStated || allocationsStated)})`;
  return `${base}; their allocation is ${source(allocationsStated)}.`;
}
