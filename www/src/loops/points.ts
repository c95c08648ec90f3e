/** From a value's first values to points in the unit square. */

import type { LoopDatum } from "#engine";

/** The most values that the engine gives. */
export const COLUMNS = 12;

export interface Point {
  iteration: number;
  /** From 0 at the left, and at the top, to 1. */
  x: number;
  y: number;
}

export function spell(datum: LoopDatum): string {
  if (datum === null) return "null";
  if (typeof datum === "object") return datum.js;
  return typeof datum === "string" ? JSON.stringify(datum) : String(datum).replace(/^-/, "−");
}

/** Numbers go by size. If any value is not one, each distinct value gets a level of its own. */
export function place(values: LoopDatum[]): Point[] {
  const isNumeric = values.every(
    (value) => typeof value === "number" || typeof value === "boolean",
  );
  const levels = [...new Set(values.map(spell))];
  const heights = values.map((value) => (isNumeric ? Number(value) : levels.indexOf(spell(value))));
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  return heights.map((height, iteration) => ({
    iteration,
    x: iteration / (COLUMNS - 1),
    // Halved, so that the span of two huge doubles stays finite.
    y: high === low ? 0.5 : (high / 2 - height / 2) / (high / 2 - low / 2),
  }));
}
