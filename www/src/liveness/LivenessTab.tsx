import { useState } from "preact/hooks";
import { hidesLater, useDoc, useQuery, useStep } from "../model/index.ts";
import { Chart } from "./Chart.tsx";
import { Legend } from "./Legend.tsx";
import { LoopFacts } from "./LoopFacts.tsx";
import "./liveness.css";

export function LivenessTab() {
  const doc = useDoc();
  const { selection } = doc;
  const predicts = hidesLater(doc, "liveness");
  const chart = useQuery("livenessChart", [], { anyInput: true });
  const step = useStep("liveness").value;
  const { register } = selection.value;
  const [clicked, setClicked] = useState({ row: -1, after: false });
  const after = clicked.after && clicked.row === step?.row;
  const asked = step && register !== undefined && !predicts;
  const reason = useQuery("whyLive", asked ? [step.row, register, after] : undefined).value;

  if (!chart.value) return <p class="message">{chart.error}</p>;
  return (
    <div class="liveness">
      <div class="toolbar">
        <Legend predicts={predicts} />
        <span class="spacer" />
        <span class="muted">{step?.sweep}</span>
      </div>
      <Chart
        chart={chart.value}
        cursorRow={step?.row}
        reason={reason}
        onAsk={(row, after) => setClicked({ row, after })}
      />
      <div class="liveness-notes">
        <section aria-label="Why is this live?" aria-live="polite">
          <h2 class="caption">Why is this live?</h2>
          {reason ? (
            <p>{reason.sentence}</p>
          ) : (
            <p class="muted">
              {predicts
                ? "Hidden until the last step."
                : "Click a bar, or choose a register, to trace it to its next use."}
            </p>
          )}
        </section>
        {!predicts && <LoopFacts loops={chart.value.loops} cursorRow={step?.row} />}
      </div>
    </div>
  );
}
