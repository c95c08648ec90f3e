import { type Doc, useDoc } from "../../model/index.ts";
import { cameraOf } from "../camera.ts";
import { COLUMN, columnsIn, cutTo, type Rect } from "../model/geometry.ts";
import { PADDING } from "./NodeBox.tsx";
import { GAP, NAME_ROOM, TAG_COLUMN, TAG_HEIGHT } from "./Tags.tsx";
import type { View } from "./view.ts";
import { columnsOf } from "./wording.ts";

/** With less room than this, a label reaches past its node. */
const FEWEST_COLUMNS = 11;

/** What an overlay says of a node. It takes the place of the node's tags and badge. */
export interface PlacedLabel extends Rect {
  id: number;
  whole: string;
  text: string;
  isLit: boolean;
  /** Its node's left edge. */
  leftmost: number;
}

export function placeLabel(view: View, id: number, { nameOf }: Doc): PlacedLabel | undefined {
  const { nodes, picture, moment } = view;
  const [node, box, label] = [nodes.get(id), picture.box(id), moment.overlay?.labels.get(id)];
  if (!box || label === undefined) return undefined;

  const end = box.x + box.width - (picture.hasRows && node.family === "control" ? NAME_ROOM : GAP);
  const start = box.x + PADDING + columnsOf(view, node) * COLUMN + GAP;
  const columnsFrom = (x: number) => Math.floor((end - x - 8) / TAG_COLUMN);
  // In the sea it hangs under its box, and stays clear of the one beside that.
  const fewest = picture.hasRows ? FEWEST_COLUMNS : Math.min(FEWEST_COLUMNS, columnsFrom(box.x));
  const room = Math.max(fewest, columnsFrom(start));
  const whole = node.standsFor ? `${nameOf(node.standsFor) ?? node.standsFor} = ${label}` : label;
  const text = columnsIn(whole) <= room ? whole : cutTo(room, label);

  const width = columnsIn(text) * TAG_COLUMN + 8;
  const hangs = !picture.hasRows && end - width < start;
  const x = hangs ? end - width : Math.max(end - width, start);
  const y = box.y + (hangs ? box.height - 4 : (box.height - TAG_HEIGHT) / 2);
  const isLit = moment.overlay?.lit.has(id) ?? false;
  return { id, whole, text, isLit, leftmost: box.x, x, y, width, height: TAG_HEIGHT };
}

export function Label({ label }: { label: PlacedLabel }) {
  const { id, whole, text, isLit, leftmost, y, width, height } = label;
  // A row may be wider than the pane. Its label then stays in sight, over the end of its text.
  const visible = cameraOf(useDoc()).visibleArea();
  const x = Math.min(label.x, Math.max(visible.x + visible.width - width - GAP, leftmost));
  return (
    <g class={`graph-tag ${isLit ? "value" : "dead"}`} data-node={id}>
      <title>{whole}</title>
      <rect x={x} y={y} width={width} height={height} rx={4} />
      <text x={x + width / 2} y={y + 11}>
        {text}
      </text>
    </g>
  );
}
