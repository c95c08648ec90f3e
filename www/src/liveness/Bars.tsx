/** One register's column. A row's upper half is its in set, and its lower half its out set. */

import type { LivenessChartRow, LivenessReason } from "#engine";
import { hidesLater, useDoc } from "../model/index.ts";
import { ROW_HEIGHT, rowMiddle } from "./geometry.ts";

interface Point {
  x: number;
  y: number;
}

interface BarsProps {
  register: string;
  column: number;
  x: number;
  rows: readonly LivenessChartRow[];
}

const HALF = ROW_HEIGHT / 2;

export function Bars({ register, column, x, rows }: BarsProps) {
  const predicts = hidesLater(useDoc(), "liveness");
  const bar = (before: "knownIn" | "finalIn", after: "knownOut" | "finalOut") =>
    rows
      .flatMap((row) => [
        row[before][column] === "L" ? `M${x} ${rowMiddle(row.row)}v${-HALF}` : "",
        row[after][column] === "L" ? `M${x} ${rowMiddle(row.row)}v${HALF}` : "",
      ])
      .join("");
  return (
    <g data-register={register}>
      {!predicts && <path class="liveness-bar" d={bar("finalIn", "finalOut")} />}
      <path class="liveness-bar known" d={bar("knownIn", "knownOut")} />
      {rows.map((row) => {
        const reads = row.reads.includes(register);
        const writes = row.writes.includes(register);
        const y = rowMiddle(row.row);
        const apart = reads && writes ? 4.5 : 0;
        return (
          <g key={row.row}>
            {reads && <Use x={x} y={y - apart} />}
            {writes && <Definition x={x} y={y + apart} />}
          </g>
        );
      })}
    </g>
  );
}

export function Use({ x, y }: Point) {
  return <circle class="liveness-use" cx={x} cy={y} r="3.5" />;
}

export function Definition({ x, y }: Point) {
  return <rect class="liveness-definition" x={x - 6} y={y - 2} width="12" height="4" rx="1" />;
}

/** The path from the cursor to the use that keeps a register alive. Jumps arch to the side. */
export function Trail({ x, reason: { path, after } }: { x: number; reason: LivenessReason }) {
  const [first, last] = [path[0], path.at(-1)];
  if (!first || !last) return null;
  const segments = path.slice(1).map((hop, index) => {
    const [from, to] = [rowMiddle(path[index]?.row ?? 0), rowMiddle(hop.row)];
    const side = hop.by === "backEdge" ? x - 22 : x + 22;
    return hop.by === "next" ? `V${to}` : `C${side} ${from} ${side} ${to} ${x} ${to}`;
  });
  return (
    <g class="liveness-trail">
      <path
        d={`M${x} ${rowMiddle(first.row) - (after ? 0 : HALF)}V${rowMiddle(first.row)}${segments.join("")}`}
      />
      <circle cx={x} cy={rowMiddle(last.row)} r="7" />
    </g>
  );
}
