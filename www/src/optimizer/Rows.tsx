/** The aligned listings. Only the rows near the viewport are fetched and drawn. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { OptimizerFate, OptimizerRow } from "#engine";
import { marksLine, useDoc, useQuery } from "../model/index.ts";
import { classes } from "../ui/index.ts";
import { Code } from "./Code.tsx";

const ROW_HEIGHT = 20;
/** Steps are fetched in pages, so that most scrolling asks for nothing. */
const PAGE = 60;

const SIGNS: Record<OptimizerFate, string> = {
  kept: "=",
  rewritten: "≠",
  dropped: "✕",
  held: "↓",
  late: "+",
};

export function Rows({ stepRows }: { stepRows: readonly number[] }) {
  const { stepAt } = useDoc();
  const scroller = useRef<HTMLElement>(null);
  const caption = useRef<HTMLDivElement>(null);
  const [page, setPage] = useState(0);
  const step = stepAt("optimizer") ?? 0;
  const { value } = useQuery("optimizerRows", [Math.max(0, page - 1) * PAGE, (page + 3) * PAGE], {
    anyInput: true,
  });
  const top = (index: number) => (stepRows[index] ?? 0) * ROW_HEIGHT;

  useLayoutEffect(() => {
    const view = scroller.current;
    if (!view) return;
    const margin = 2 * ROW_HEIGHT;
    const room = view.clientHeight - (caption.current?.offsetHeight ?? 0);
    const lowest = top(step + 1) + margin - room;
    view.scrollTop = Math.max(lowest, Math.min(view.scrollTop, top(step) - margin));
  }, [step]);

  const onScroll = () => {
    const row = (scroller.current?.scrollTop ?? 0) / ROW_HEIGHT;
    const next = stepRows.findIndex((first) => first > row);
    setPage(Math.floor(Math.max(0, next - 1) / PAGE));
  };

  return (
    <section
      ref={scroller}
      class="optimizer-rows"
      aria-label="Input and output"
      onScroll={onScroll}
    >
      <div>
        <div ref={caption} class="optimizer-row caption" aria-hidden="true">
          <span>Input</span>
          <span />
          <span>Output</span>
        </div>
        <div
          style={{
            height: `${top(stepRows.length - 1)}px`,
            paddingTop: `${(value?.first ?? 0) * ROW_HEIGHT}px`,
          }}
        >
          {value?.rows.map((row, index) => (
            <Row key={value.first + index} row={row} step={step} />
          ))}
        </div>
      </div>
    </section>
  );
}

function Row({ row, step }: { row: OptimizerRow; step: number }) {
  const { goToStep, hover, pointsAt } = useDoc();
  const current = row.step === step;
  const hovered = marksLine(hover.value, row.line);
  const why = row.note && `: ${row.note}`;
  return (
    <button
      type="button"
      class={classes(`optimizer-row ${row.fate}`, { current, hovered, ahead: row.step > step })}
      style={{ height: `${ROW_HEIGHT}px` }}
      title={row.fate + why}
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
