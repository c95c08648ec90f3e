import { type Doc, useDoc } from "../../model/index.ts";
import { classes } from "../../ui/index.ts";
import { columnsIn } from "../model/geometry.ts";
import { BADGE_ROOM } from "./NodeBox.tsx";
import type { View } from "./view.ts";

const MOST_TAGS = 3;
export const TAG_COLUMN = 6.4;
export const TAG_HEIGHT = 15;
export const GAP = 3;
/** A block's first row ends in the block's name. */
export const NAME_ROOM = 44;

/** The registers that hold a node at this step. Once they let go of a phi, it names its own. */
export function Tags({ view, shown }: { view: View; shown: number[] }) {
  const doc = useDoc();
  const hasTags = (id: number) => view.moment.holders.has(id) || view.nodes.get(id).standsFor;
  return <>{shown.filter(hasTags).map((id) => drawTags(view, id, doc))}</>;
}

function drawTags(view: View, id: number, { hover, nameOf, selection }: Doc) {
  const { nodes, picture, moment } = view;
  const [node, box, holders = []] = [nodes.get(id), picture.box(id), moment.holders.get(id)];
  const isFormer = node.standsFor && !holders.some(({ register }) => register === node.standsFor);
  const all = [
    ...(isFormer ? [{ register: node.standsFor, look: { former: true } }] : []),
    ...holders.map(({ register, changed, live }) => ({ register, look: { changed, dead: !live } })),
  ];
  if (!box || node.step > moment.step || all.length === 0) return null;
  const tags = all.slice(0, MOST_TAGS).map(({ register, look }, at) => {
    const others = at === MOST_TAGS - 1 ? all.length - MOST_TAGS : 0;
    const text = [register, nameOf(register), others > 0 && `+${others}`].filter(Boolean).join(" ");
    return { register, look, text, width: columnsIn(text) * TAG_COLUMN + 8 };
  });

  const total = tags.reduce((sum, { width }) => sum + width + GAP, 0);
  // The engine left room for them.
  const rowMargin = node.family === "control" ? NAME_ROOM : BADGE_ROOM;
  let x = box.x + box.width - (picture.hasRows ? rowMargin : 0) - total;
  const y = box.y + (box.height - TAG_HEIGHT) / 2;
  return (
    <g data-holders={id}>
      {tags.map(({ register, look, text, width }, at) => {
        const left = x;
        x += width + GAP;
        const marked = [hover.value.register, selection.value.register].includes(register);
        return (
          <g key={at} class={classes("graph-tag", { ...look, marked })} data-register={register}>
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
