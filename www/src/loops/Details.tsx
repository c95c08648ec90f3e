/** All that is known of the chosen value. */

import type { LoopFact, LoopValue, LoopView } from "#engine";
import { useDoc } from "../model/index.ts";
import { NodeChip } from "../ui/index.ts";
import { CycleChips } from "./CycleChips.tsx";
import { cycleOf } from "./choice.ts";
import { useNamed } from "./Formula.tsx";
import { Plot } from "./Plot.tsx";
import { spell } from "./points.ts";
import type { Seen } from "./seen.ts";

interface DetailsProps {
  loop: LoopView;
  value: LoopValue;
  trips: number | undefined;
  counted: boolean;
  seen: Seen | undefined;
}

export function Details({ loop, value, trips, counted, seen }: DetailsProps) {
  const { tab } = useDoc();
  const cycle = cycleOf(loop, value);
  return (
    <div class="loop-details">
      {value.first || seen ? (
        <Plot values={value.first ?? []} trips={trips} seen={seen} />
      ) : (
        value.class !== "unknown" && <p class="muted">{whyNoPlot(value)}</p>
      )}
      <dl>
        {value.firstDepends && (
          <>
            <dt class="caption">Predicted for</dt>
            <dd>iteration 0 of the loops around this one</dd>
          </>
        )}
        {counted && <Fact label="In the body" fact={value.range} />}
        {counted && <Fact label="When the loop ends" fact={value.last} />}
        <dt class="caption">{cycle ? "Cycle" : "Node"}</dt>
        <dd class="loop-nodes">
          {cycle ? (
            <CycleChips cycle={cycle} />
          ) : (
            <NodeChip node={value.node} label={value.operator} />
          )}
          <button
            type="button"
            class="link"
            onClick={() => {
              tab.value = "graph";
            }}
          >
            Show in the graph
          </button>
        </dd>
      </dl>
    </div>
  );
}

function Fact({ label, fact }: { label: string; fact: LoopFact | null }) {
  const named = useNamed();
  if (!fact) return null;
  const here = fact.values?.map(spell).join(" to ");
  return (
    <>
      <dt class="caption">{label}</dt>
      <dd>
        <span class="loop-formula">
          {named(fact.formula)}
          {here !== undefined && here !== fact.formula && <b> = {here}</b>}
        </span>{" "}
        <span class="loop-conditions">{named(fact.text.slice(`${fact.formula}, `.length))}</span>
      </dd>
    </>
  );
}

function whyNoPlot({ conditions }: LoopValue): string {
  if (conditions.some(({ holds }) => holds === false)) {
    return "No plot: these arguments break a condition.";
  }
  return conditions.some(({ kind, holds }) => kind === "assumption" && !holds)
    ? "No plot: it rests on an assumption that may be false."
    : "No plot: it needs an argument, a value that only a run can give, or a loop that is reached.";
}
