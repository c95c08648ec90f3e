/** The aligned listings. Only the rows near the viewport are fetched and drawn. */

import type { OptimizerFate, OptimizerRow } from "#engine";
import { marksLine, useDoc } from "../model/index.ts";
import { classes } from "../ui/index.ts";
import { Code } from "./Code.tsx";
import { useRowWindow } from "./useRowWindow.ts";

const SIGNS: Record<OptimizerFate, string> = {
  kept: "=",
  rewritten: "≠",
  dropped: "✕",
  held: "↓",
  late: "+",
};

export function Rows({ stepRows }: { stepRows: readonly number[] }) {
  const { stepAt } = useDoc();
  const step = stepAt("optimizer") ?? 0;
  const { scroller, onScroll, first, rows, paddingBlock } = useRowWindow(stepRows, step);
  return (
    <section
      ref={scroller}
      class="optimizer-rows"
      aria-label="Input and output"
      onScroll={onScroll}
    >
      <div class="optimizer-row caption" aria-hidden="true">
        <span>Input</span>
        <span />
        <span>Output</span>
      </div>
      <div style={{ paddingBlock }}>
        {rows.map((row, index) => (
          <Row key={first + index} index={first + index} row={row} step={step} />
        ))}
      </div>
    </section>
  );
}

function Row({ index, row, step }: { index: number; row: OptimizerRow; step: number }) {
  const { goToStep, hover, pointsAt } = useDoc();
  const current = row.step === step;
  const hovered = marksLine(hover.value, row.line);
  const why = row.note && `: ${row.note}`;
  return (
    <button
      type="button"
      class={classes(`optimizer-row ${row.fate}`, { current, hovered, ahead: row.step > step })}
      data-row={index}
      aria-current={current ? "step" : undefined}
      tabIndex={current && row.input ? 0 : -1}
      onClick={() => goToStep("optimizer", row.step)}
      {...pointsAt({ line: row.line })}
    >
      <Code code={row.input} />
      <span class="optimizer-sign" aria-hidden="true">
        {SIGNS[row.fate]}
      </span>
      <span class="optimizer-result">
        {row.output && <Code code={row.output} />}
        <span class={row.fate === "kept" ? "visually-hidden" : "optimizer-note"}>
          <b>{row.fate}</b>
          {why}
        </span>
      </span>
    </button>
  );
}
