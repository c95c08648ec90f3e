import { hover, nameOf, selection } from "../../../state/index.ts";
import { classes } from "../../../ui/index.ts";
import { COLUMN } from "../model/geometry.ts";
import { BADGE_ROOM, PADDING } from "./NodeBox.tsx";
import type { View } from "./view.ts";
import { columnsOf } from "./wording.ts";

const MOST_TAGS = 3;
const TAG_COLUMN = 6.4;
const TAG_HEIGHT = 15;
const GAP = 3;
/** A block's first row ends in the block's name. */
const NAME_ROOM = 44;

/** The registers that hold a node at this step. */
export function Tags({ view, id }: { view: View; id: number }) {
  const { nodes, picture, moment } = view;
  const [node, box, holders = []] = [nodes.get(id), picture.box(id), moment.holders.get(id)];
  if (!box) return null;
  const tags = holders.slice(0, MOST_TAGS).map(({ register, changed, live }, at) => {
    const others = at === MOST_TAGS - 1 ? holders.length - MOST_TAGS : 0;
    const text = [register, nameOf(register), others > 0 && `+${others}`].filter(Boolean).join(" ");
    return { register, changed, live, text, width: text.length * TAG_COLUMN + 8 };
  });

  const total = tags.reduce((sum, { width }) => sum + width + GAP, 0);
  const rowEnd = box.x + box.width - (node.family === "control" ? NAME_ROOM : BADGE_ROOM);
  const textEnd = box.x + PADDING + columnsOf(view, node) * COLUMN + GAP;
  let x = picture.hasRows ? Math.max(rowEnd - total, textEnd) : box.x + box.width - 10;
  const y = box.y + (picture.hasRows ? (box.height - TAG_HEIGHT) / 2 : box.height - 4);
  return (
    <g data-holders={id}>
      {tags.map(({ register, changed, live, text, width }) => {
        const left = x;
        x += width + GAP;
        const marked = [hover.value.register, selection.value.register].includes(register);
        return (
          <g
            key={register}
            class={classes("graph-tag", { changed, dead: !live, marked })}
            data-register={register}
          >
            <rect x={left} y={y} width={width} height={TAG_HEIGHT} rx={4} />
            <text x={left + width / 2} y={y + 11}>
              {text}
            </text>
          </g>
        );
      })}
    </g>
  );
}
