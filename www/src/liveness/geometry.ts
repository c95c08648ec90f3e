/** Where the chart's rows and columns are, in pixels. */

export const ROW_HEIGHT = 22;
const MIN_COLUMN = 38;
const LONGEST_HEADING = 14;
const CHARACTER = 7.3;

export interface Span {
  from: number;
  to: number;
}

/** The left edge of each column, and then the right edge of the last. Each fits its own heading. */
export function columnEdges(headings: readonly string[]): number[] {
  const width = ({ length }: string) =>
    Math.max(MIN_COLUMN, Math.ceil(Math.min(length, LONGEST_HEADING) * CHARACTER) + 16);
  const edges = [0];
  for (const heading of headings) edges.push((edges.at(-1) ?? 0) + width(heading));
  return edges;
}

export function columnAt(edges: readonly number[], x: number): number {
  return edges.findLastIndex((edge) => edge <= x);
}

export function visibleColumns(edges: readonly number[], scroll: number, extent: number): Span {
  const to = Math.min(columnAt(edges, scroll + extent) + 1, edges.length - 1);
  return { from: Math.max(0, columnAt(edges, scroll)), to };
}

/** The rows in view, rounded out to whole pages so that scrolling seldom asks the engine. */
export function visibleRows(scroll: number, extent: number, count: number): Span {
  const page = 32;
  const from = Math.floor(scroll / ROW_HEIGHT / page) * page;
  const to = Math.ceil((scroll + extent) / ROW_HEIGHT / page + 0.25) * page;
  return { from: Math.min(from, count), to: Math.min(to, count) };
}

export function rowMiddle(row: number): number {
  return (row + 0.5) * ROW_HEIGHT;
}
