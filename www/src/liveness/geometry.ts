/** Where the chart's rows and columns are, in pixels. */

export const ROW_HEIGHT = 22;
const MIN_COLUMN = 38;
const CHARACTER = 7.3;

export interface Span {
  from: number;
  to: number;
}

/** Columns share one width, which fits the longest heading. */
export function columnWidth(headings: readonly string[]): number {
  const longest = headings.reduce((most, heading) => Math.max(most, heading.length), 0);
  return Math.max(MIN_COLUMN, Math.ceil(Math.min(longest, 12) * CHARACTER) + 14);
}

/** The cells in view, rounded out to whole pages so that scrolling seldom asks the engine. */
export function visibleSpan(scroll: number, extent: number, cell: number, count: number): Span {
  const page = 32;
  const from = Math.floor(scroll / cell / page) * page;
  const to = Math.ceil((scroll + extent) / cell / page + 0.25) * page;
  return { from: Math.min(from, count), to: Math.min(to, count) };
}

export function rowMiddle(row: number): number {
  return (row + 0.5) * ROW_HEIGHT;
}
