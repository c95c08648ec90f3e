/** Live ranges beside the bytecode. Only the rows and columns in view are drawn. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { LivenessChart, LivenessChartRow, LivenessHop } from "#engine";
import { useDoc, useQuery } from "../model/index.ts";
import { classes, RegisterChip, revealInPane } from "../ui/index.ts";
import { Bars, Trail } from "./Bars.tsx";
import { Code } from "./Code.tsx";
import { columnWidth, ROW_HEIGHT, visibleSpan } from "./geometry.ts";

interface ChartProps {
  chart: LivenessChart;
  cursorRow: number | undefined;
  path: readonly LivenessHop[];
}

export function Chart({ chart, cursorRow, path }: ChartProps) {
  const { goToStep, hover, inspected, nameOf, selection, stepAt } = useDoc();
  const scroller = useRef<HTMLElement>(null);
  const [scroll, setScroll] = useState({ top: 0, left: 0 });
  const width = columnWidth(chart.registers.map((name) => `${name} ${nameOf(name) ?? ""}`.trim()));
  const rowSpan = visibleSpan(scroll.top, innerHeight, ROW_HEIGHT, chart.rowCount);
  const columnSpan = visibleSpan(scroll.left, innerWidth, width, chart.registers.length);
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
    const row = rows.find(({ row }) => row === Math.floor((event.clientY - box.top) / ROW_HEIGHT));
    const register = chart.registers[Math.floor((event.clientX - box.left) / width)];
    return row && register ? { row, register } : undefined;
  };
  const chosen = chart.registers.indexOf(selection.value.register ?? "");
  const size = { width: chart.registers.length * width, height: chart.rowCount * ROW_HEIGHT };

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
      <div class="liveness-headings" style={{ paddingLeft: `${columnSpan.from * width}px` }}>
        {columns.map((register) => (
          <span key={register} style={{ width: `${width}px` }}>
            <RegisterChip register={register} />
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
                x={column * width}
                width={width}
                height={size.height}
              />
              <Bars register={register} column={column} x={(column + 0.5) * width} rows={rows} />
            </g>
          );
        })}
        {chosen >= 0 && <Trail x={(chosen + 0.5) * width} path={path} />}
      </svg>
    </section>
  );
}
