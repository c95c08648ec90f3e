/** Live ranges beside the bytecode. Only the rows and columns in view are drawn. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { LivenessChart, LivenessChartRow, LivenessReason } from "#engine";
import { useDoc, useQuery } from "../model/index.ts";
import { classes, RegisterChip, revealInPane } from "../ui/index.ts";
import { Bars, Trail } from "./Bars.tsx";
import { Code } from "./Code.tsx";
import { columnAt, columnEdges, ROW_HEIGHT, visibleColumns, visibleRows } from "./geometry.ts";

interface ChartProps {
  chart: LivenessChart;
  cursorRow: number | undefined;
  reason: LivenessReason | undefined;
  /** A click in the lower half of a row asks about what the instruction leaves. */
  onAsk(row: number, after: boolean): void;
}

export function Chart({ chart, cursorRow, reason, onAsk }: ChartProps) {
  const { goToStep, hover, inspected, nameOf, selection, stepAt } = useDoc();
  const scroller = useRef<HTMLElement>(null);
  const [scroll, setScroll] = useState({ top: 0, left: 0 });
  const heading = (register: string) => `${register} ${nameOf(register) ?? ""}`.trim();
  const edges = columnEdges(chart.registers.map(heading));
  const left = (column: number) => edges[column] ?? 0;
  const width = (column: number) => left(column + 1) - left(column);
  const middle = (column: number) => left(column) + width(column) / 2;
  const rowSpan = visibleRows(scroll.top, innerHeight, chart.rowCount);
  const columnSpan = visibleColumns(edges, scroll.left, innerWidth);
  const columns = chart.registers.slice(columnSpan.from, columnSpan.to);
  const step = stepAt("liveness") ?? 0;
  const window = useQuery("livenessWindow", [step, rowSpan.from, rowSpan.to], { anyInput: true });
  const rows = window.value?.rows ?? [];

  useLayoutEffect(() => {
    revealInPane(scroller.current?.querySelector(".liveness-cursor"));
  }, [cursorRow]);

  /** The step at which a row's sets are final. */
  const goToLastVisit = (row: LivenessChartRow) => {
    const offsets = inspected.peek()?.timelines.liveness?.offsets ?? [];
    goToStep("liveness", offsets.lastIndexOf(row.offset));
  };
  const cellAt = (event: MouseEvent) => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const y = (event.clientY - box.top) / ROW_HEIGHT;
    const row = rows.find(({ row }) => row === Math.floor(y));
    const register = chart.registers[columnAt(edges, event.clientX - box.left)];
    return row && register ? { row, register, after: y % 1 >= 0.5 } : undefined;
  };
  const chosen = chart.registers.indexOf(selection.value.register ?? "");
  const size = { width: left(chart.registers.length), height: chart.rowCount * ROW_HEIGHT };

  return (
    <section
      class="liveness-chart"
      aria-label="Live ranges"
      ref={scroller}
      onScroll={({ currentTarget: { scrollTop, scrollLeft } }) =>
        setScroll({ top: scrollTop, left: scrollLeft })
      }
    >
      <div class="liveness-corner caption">Bytecode</div>
      <div class="liveness-headings" style={{ paddingLeft: `${left(columnSpan.from)}px` }}>
        {columns.map((register, index) => (
          <span key={register} style={{ width: `${width(columnSpan.from + index)}px` }}>
            <RegisterChip register={register} title={heading(register)} />
          </span>
        ))}
      </div>
      <Code chart={chart} rows={rows} cursorRow={cursorRow} onPick={goToLastVisit} />
      <svg
        {...size}
        class="liveness-bars"
        aria-hidden="true"
        onPointerMove={(event) => {
          const cell = cellAt(event);
          hover.value = cell ? { register: cell.register, line: cell.row.line } : {};
        }}
        onPointerLeave={() => {
          hover.value = {};
        }}
        onClick={(event) => {
          const cell = cellAt(event);
          if (!cell) return;
          goToLastVisit(cell.row);
          onAsk(cell.row.row, cell.after);
          selection.value = { register: cell.register };
        }}
      >
        {cursorRow !== undefined && (
          <rect
            class="liveness-band"
            y={cursorRow * ROW_HEIGHT}
            width={size.width}
            height={ROW_HEIGHT}
          />
        )}
        {columns.map((register, index) => {
          const column = columnSpan.from + index;
          const marks = { hovered: hover.value.register === register, selected: column === chosen };
          return (
            <g key={register}>
              <rect
                class={classes("liveness-column", marks)}
                x={left(column)}
                width={width(column)}
                height={size.height}
              />
              <Bars register={register} column={column} x={middle(column)} rows={rows} />
            </g>
          );
        })}
        {chosen >= 0 && reason && <Trail x={middle(chosen)} reason={reason} />}
      </svg>
    </section>
  );
}
