/** The register optimizer: input and output side by side, and the inside of the current step. */

import { useState } from "preact/hooks";
import type { OptimizerSummary } from "#engine";
import { useDoc, useQuery } from "../model/index.ts";
import { Segmented } from "../ui/index.ts";
import { Comparison, comparisonLabel } from "./Comparison.tsx";
import { Counts } from "./Counts.tsx";
import { Rows } from "./Rows.tsx";
import { StepDetail } from "./StepDetail.tsx";
import "./OptimizerTab.css";

const MODES = [
  { value: "v8", label: "As V8", title: "Emit what V8 emits" },
  { value: "best", label: "Best", title: "Remove more than V8, using the whole function" },
] as const;

export function OptimizerTab() {
  const { comparison, options, setOptions } = useDoc();
  const [comparing, setComparing] = useState(false);
  const { value: summary, error } = useQuery("optimizerSummary", [], { anyInput: true });
  const theirs = comparison.value.trim() === "" ? undefined : comparison.value;
  const compared = useQuery("optimizerComparison", theirs === undefined ? undefined : [theirs], {
    anyInput: true,
  });

  if (error !== undefined) return <p class="message">Not optimized: {error}.</p>;
  if (!summary) return null;
  return (
    <div class="optimizer">
      <div class="toolbar">
        <Segmented
          label="Optimizer mode"
          value={options.value.mode}
          choices={MODES}
          onChange={(mode) => setOptions({ mode })}
        />
        <span class="spacer" />
        <button
          type="button"
          class="button outlined"
          aria-pressed={comparing}
          onClick={() => setComparing(!comparing)}
        >
          {comparisonLabel(compared)}
        </button>
      </div>
      <Counts summary={summary} />
      <Notices summary={summary} />
      {comparing ? (
        <Comparison compared={compared} />
      ) : (
        <>
          <Rows stepRows={summary.stepRows} />
          <StepDetail summary={summary} />
        </>
      )}
    </div>
  );
}

function Notices({ summary }: { summary: OptimizerSummary }) {
  const { comparison, options } = useDoc();
  return (
    <>
      {summary.alreadyOptimized && comparison.value === "" && (
        <p class="optimizer-notice">
          This listing looks already optimized. To see the optimizer at work, print its input with{" "}
          <code>--no-ignition-reo</code>.
        </p>
      )}
      {options.value.mode === "best" && (
        <p class="optimizer-notice">
          Best gives up what a debugger would see: a local may hold a stale value, and a statement
          that only copies may have no place to stop at. It may also take a larger frame, to keep
          values that V8 loads again.
        </p>
      )}
    </>
  );
}
