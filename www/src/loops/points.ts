/** From a value's first values to points in the unit square. */

import type { LoopDatum } from "#engine";

/** The most values that the engine gives. */
export const COLUMNS = 12;

export interface Point {
  iteration: number;
  datum: LoopDatum;
  /** From 0 at the left, and at the top, to 1. */
  x: number;
  y: number;
}

export function spell(datum: LoopDatum): string {
  if (datum === null) return "null";
  if (typeof datum === "object") return datum.js;
  return typeof datum === "string" ? JSON.stringify(datum) : String(datum).replace(/^-/, "−");
}

/**
 * On one scale. Numbers go by size. If any value is not a finite one, each distinct value gets a
 * level of its own.
 */
export function place(series: (LoopDatum | undefined)[][]): Point[][] {
  const all = series.flat().filter((datum) => datum !== undefined);
  const isNumeric = all.every((datum) => Number.isFinite(datum) || typeof datum === "boolean");
  const levels = [...new Set(all.map(spell))];
  const height = (datum: LoopDatum) => (isNumeric ? Number(datum) : levels.indexOf(spell(datum)));
  const [low, high] = [Math.min(...all.map(height)), Math.max(...all.map(height))];
  const point = (datum: LoopDatum, iteration: number) => ({
    iteration,
    datum,
    x: iteration / (COLUMNS - 1),
    // Halved, so that the span of two huge doubles stays finite.
    y: high === low ? 0.5 : (high / 2 - height(datum) / 2) / (high / 2 - low / 2),
  });
  return series.map((data) =>
    data.flatMap((datum, iteration) => (datum === undefined ? [] : point(datum, iteration))),
  );
}
