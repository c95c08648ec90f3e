/** The chart's left side: instructions, with brackets for loops and tries. */

import type { LivenessChart, LivenessChartRow } from "#engine";
import { marksLine, useDoc } from "../model/index.ts";
import { classes } from "../ui/index.ts";
import { ROW_HEIGHT } from "./geometry.ts";

interface CodeProps {
  chart: LivenessChart;
  rows: readonly LivenessChartRow[];
  cursorRow: number | undefined;
  onPick(row: LivenessChartRow): void;
}

const DEEPEST_INDENT = 4;

export function Code({ chart, rows, cursorRow, onPick }: CodeProps) {
  const { hover, pointsAt } = useDoc();
  const [top, bottom] = [rows[0]?.row ?? 0, rows.at(-1)?.row ?? 0];
  const bracket = (kind: string, x: number, first: number, last: number) =>
    first <= last && last >= top && first <= bottom ? (
      <path
        key={`${kind} ${first} ${last}`}
        class={kind}
        d={`M${x + 5} ${first * ROW_HEIGHT + 3}H${x}V${(last + 1) * ROW_HEIGHT - 3}h5`}
      />
    ) : null;
  return (
    <div class="liveness-code">
      {cursorRow !== undefined && (
        <div class="liveness-cursor" style={{ top: `${cursorRow * ROW_HEIGHT}px` }} />
      )}
      {rows.map((row) => (
        <button
          key={row.row}
          type="button"
          class={classes("liveness-row code", { hovered: marksLine(hover.value, row.line) })}
          style={{ top: `${row.row * ROW_HEIGHT}px` }}
          tabIndex={row.row === cursorRow ? 0 : -1}
          aria-current={row.row === cursorRow}
          onClick={() => onPick(row)}
          {...pointsAt({ line: row.line })}
        >
          <span class="liveness-offset">{row.offset}</span>
          <span class="liveness-text">
            {row.mnemonic} <span class="muted">{row.operands}</span>
          </span>
          <span class="liveness-sets muted">
            {chart.registers.length <= 12 && `${row.knownIn} → ${row.knownOut}`}
          </span>
        </button>
      ))}
      <svg width="34" height={chart.rowCount * ROW_HEIGHT} aria-hidden="true">
        {chart.loops.map((loop) =>
          bracket(
            "liveness-loop",
            5 + Math.min(loop.depth, DEEPEST_INDENT) * 4,
            loop.firstRow,
            loop.lastRow,
          ),
        )}
        {chart.tries.map(([start, end]) => bracket("liveness-try", 27, start, end - 1))}
      </svg>
    </div>
  );
}
