/** The output against V8's own, which comes with an example or can be pasted. */

import type { Likeness, OptimizerComparison } from "#engine";
import { type Query, useDoc } from "../model/index.ts";
import { classes } from "../ui/index.ts";
import { Code } from "./Code.tsx";

const LABELS: Record<Likeness, string> = {
  identical: "✓ Identical to V8",
  equivalent: "Differs from V8",
  different: "✕ Not V8's function",
};

export function comparisonLabel({ value }: Query<OptimizerComparison>): string {
  return value ? LABELS[value.verdict] : "Compare with V8";
}

export function Comparison({ compared }: { compared: Query<OptimizerComparison> }) {
  const { comparison, options, pointsAt } = useDoc();
  const { value, error } = compared;
  return (
    <section class="optimizer-comparison" aria-label="Comparison with V8">
      {error !== undefined && <p class="message">The other listing cannot be used: {error}</p>}
      {value && <p class="message">{conclusion(value, options.value.mode === "best")}</p>}
      {value?.chosen && <p class="message">From this dump, {value.chosen} is compared.</p>}
      {value && value.rows.length > 0 && (
        <div>
          <div class="optimizer-row caption">
            <span>Borescope</span>
            <span />
            <span>V8</span>
          </div>
          {value.rows.map(({ ours, theirs, differs, note, line }, index) => (
            <div
              key={index}
              class={classes("optimizer-row", { differs })}
              {...pointsAt(line === undefined ? {} : { line })}
            >
              <span class="optimizer-result">
                {ours && <Code code={ours} />}
                {note && <span class="optimizer-note">{ours ? note : `dropped: ${note}`}</span>}
              </span>
              <span class="optimizer-sign">{differs ? "≠" : ours ? "=" : "⋮"}</span>
              <Code code={theirs} />
            </div>
          ))}
        </div>
      )}
      <label>
        <span class="caption">V8's own output for this function</span>
        <textarea
          class="code"
          wrap="off"
          spellcheck={false}
          placeholder="Paste what node --print-bytecode prints, without --no-ignition-reo. A whole dump will do."
          value={comparison.value}
          onInput={(event) => {
            comparison.value = event.currentTarget.value;
          }}
        />
      </label>
    </section>
  );
}

function conclusion({ verdict, reason }: OptimizerComparison, isBest: boolean): string {
  switch (verdict) {
    case "identical":
      return "The output is identical to V8's, instruction for instruction.";
    case "equivalent":
      return isBest
        ? "The output is proved equivalent to V8's, and differs in these instructions."
        : "The output is proved equivalent to V8's, but differs here.";
    case "different":
      return `The two are not equivalent: ${reason}. The listing may have been edited since.`;
  }
}
