import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Rect } from "../model/geometry.ts";
import type { Marked, Moment } from "../model/moment.ts";
import type { Nodes } from "../model/nodes.ts";
import type { Picture } from "../model/picture.ts";

/** Everything that decides what is drawn. */
export interface View {
  nodes: Nodes;
  picture: Picture;
  moment: Moment;
  area: Rect;
  hovered: Marked;
  selected: Marked;
}

/** The most uses of one node that are traced. */
export const TRACED_USES = 100;

export function place({ x, y, width, height }: Rect): Rect {
  return { x, y, width, height };
}

/** Keeps a part that changes only at steps `first` to `last`. Most parts are far from the step. */
export function useDrawnOnce(
  { nodes, picture, moment, hovered, selected }: View,
  [first, last]: [number, number],
  draw: () => ComponentChildren,
  others: unknown[] = [],
): ComponentChildren {
  const { step, overlay, changes, predicts } = moment;
  const stage = step < first ? "before" : step > last ? "after" : step;
  const looks = [hovered, selected, overlay, changes, predicts];
  return useMemo(draw, [nodes, picture, stage, ...looks, ...others]);
}
