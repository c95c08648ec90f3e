/** What the user points at and has selected. Every view marks the same things. */

import { signal } from "@preact/signals";
import type { SavedSelection } from "../../../link/scene.ts";

export interface Mark {
  line?: number;
  register?: string;
  /** Of the cursor's instruction, if a question about the register is for that side alone. */
  side?: "before" | "after";
  node?: number;
  /** Further things to mark along with it, such as the members of a cycle. */
  lines?: readonly number[];
  nodes?: readonly number[];
  /** A source position, as the listing gives it. */
  source?: number;
  /** A piece of the source, from one position up to another. */
  range?: readonly [number, number];
}

export function marksNode(mark: Mark, node: number): boolean {
  return mark.node === node || (mark.nodes?.includes(node) ?? false);
}

export function marksLine(mark: Mark, line: number): boolean {
  return mark.line === line || (mark.lines?.includes(line) ?? false);
}

export function createMarks({ register, node }: SavedSelection) {
  const hover = signal<Mark>({});
  return {
    hover,
    /** The piece of source that the open tab's step is about, if the tab knows better than a position. */
    visited: signal<Mark["range"]>(undefined),
    selection: signal<Mark>(register === undefined ? {} : { register }),
    /** The selected node's lasting name. Its id holds for one result only. */
    selectedNodeKey: signal(node),
    /** Spread on an element to make pointing at it, or focusing it, mark something. */
    pointsAt(mark: Mark) {
      const enter = () => {
        hover.value = mark;
      };
      const leave = () => {
        hover.value = {};
      };
      return { onPointerEnter: enter, onPointerLeave: leave, onFocus: enter, onBlur: leave };
    },
  };
}
