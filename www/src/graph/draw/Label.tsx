import { useDoc } from "../../model/index.ts";
import { cameraOf } from "../camera.ts";
import { COLUMN, columnsIn } from "../model/geometry.ts";
import { PADDING } from "./NodeBox.tsx";
import { GAP, NAME_ROOM, TAG_COLUMN, TAG_HEIGHT } from "./Tags.tsx";
import type { View } from "./view.ts";
import { columnsOf } from "./wording.ts";

/** With less room than this, a label reaches past its node. */
const FEWEST_COLUMNS = 11;

/** What an overlay says of a node. It takes the place of the node's tags and badge. */
export function Label({ view, id }: { view: View; id: number }) {
  const doc = useDoc();
  const { nodes, picture, moment } = view;
  const [node, box, label] = [nodes.get(id), picture.box(id), moment.overlay?.labels.get(id)];
  if (!box || label === undefined) return null;

  const end = box.x + box.width - (picture.hasRows && node.family === "control" ? NAME_ROOM : GAP);
  const start = box.x + PADDING + columnsOf(view, node) * COLUMN + GAP;
  const room = Math.max(FEWEST_COLUMNS, Math.floor((end - start - 8) / TAG_COLUMN));
  const whole = node.standsFor
    ? `${doc.nameOf(node.standsFor) ?? node.standsFor} = ${label}`
    : label;
  const wanted = whole.length <= room ? whole : label;
  const text = wanted.length <= room ? wanted : `${wanted.slice(0, room - 1)}…`;

  const width = columnsIn(text) * TAG_COLUMN + 8;
  const hangs = !picture.hasRows && end - width < start;
  const wantedX = hangs ? end - width : Math.max(end - width, start);
  // A row may be wider than the pane. Its label then stays in sight, over the end of its text.
  const visible = cameraOf(doc).visibleArea();
  const x = Math.min(wantedX, Math.max(visible.x + visible.width - width - GAP, box.x));
  const y = box.y + (hangs ? box.height - 4 : (box.height - TAG_HEIGHT) / 2);
  return (
    <g class={`graph-tag ${moment.overlay?.lit.has(id) ? "value" : "dead"}`} data-node={id}>
      <title>{whole}</title>
      <rect x={x} y={y} width={width} height={TAG_HEIGHT} rx={4} />
      <text x={x + width / 2} y={y + 11}>
        {text}
      </text>
    </g>
  );
}
