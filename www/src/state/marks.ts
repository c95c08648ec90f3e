/** What the user points at and has selected. Every view marks the same things. */

import { signal } from "@preact/signals";

export interface Mark {
  line?: number;
  register?: string;
  node?: number;
  /** Further things to mark along with it, such as the members of a cycle. */
  lines?: readonly number[];
  nodes?: readonly number[];
  /** A source position, as the listing gives it. */
  source?: number;
}

export const hover = signal<Mark>({});
export const selection = signal<Mark>({});

export function marksNode(mark: Mark, node: number): boolean {
  return mark.node === node || (mark.nodes?.includes(node) ?? false);
}

export function marksLine(mark: Mark, line: number): boolean {
  return mark.line === line || (mark.lines?.includes(line) ?? false);
}

/** Spread on an element to make pointing at it, or focusing it, mark something. */
export function pointsAt(mark: Mark) {
  const enter = () => {
    hover.value = mark;
  };
  const leave = () => {
    hover.value = {};
  };
  return { onPointerEnter: enter, onPointerLeave: leave, onFocus: enter, onBlur: leave };
}
