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
  const { register, side } = selection.value;
  const [clicked, setClicked] = useState({ row: -1, after: false });
  const after = side ? side === "after" : clicked.after && clicked.row === step?.row;
  const asked = step && register !== undefined && !predicts;
  const reason = useQuery("whyLive", asked ? [step.row, register, after, !!side] : undefined).value;
  const question = side && reason?.path.length === 0 ? "Why is this dead?" : "Why is this live?";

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
        <section aria-label={question} aria-live="polite">
          <h2 class="caption">{question}</h2>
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
