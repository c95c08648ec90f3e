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

/** A part that is drawn from its own corner can move without its text being laid out again. */
export function moveTo({ x, y }: Rect): string {
  return `translate(${x} ${y})`;
}

export function sizeOf({ width, height }: Rect) {
  return { width, height };
}

export function place({ x, y, width, height }: Rect): Rect {
  return { x, y, width, height };
}
