import { classes } from "../../ui/index.ts";
import { inset, PADDING, SIGNS } from "../draw/NodeBox.tsx";
import { moveTo, type View } from "../draw/view.ts";
import type { Marked } from "../model/moment.ts";
import type { PlainNodes } from "./nodes.ts";
import "./plain.css";

/** A title's highlight stops short of its block's name, which other titles refer to. */
const BLOCK_NAME_ROOM = 40;

/** One statement, or a block's title. */
export function drawRow(view: View, nodes: PlainNodes, id: number) {
  const { picture, moment, hovered, selected } = view;
  const [node, box, { overlay, changes }] = [nodes.get(id), picture.box(id), moment];
  if (!box || node.step > moment.step) return null;

  const [pieces, worded] = [nodes.pieces(id, moment.step), nodes.inRow(id)];
  const meant = ({ node }: Marked) => (node === undefined ? -1 : nodes.valueAt(node));
  const isIn = (mark: Marked) => worded.some((it) => it === meant(mark) || mark.has(nodes.get(it)));
  const lit = overlay?.lit.has(id);
  const isNew = overlay ? lit && node.step === overlay.step : node.step === moment.step;
  const grew = !isNew && pieces.some(({ input, step }) => input >= 0 && step === moment.step);
  const change = changes?.get(id) ?? (worded.some((it) => changes?.has(it)) && "changed");
  const flags = {
    new: isNew,
    grew,
    lit,
    unlit: lit === false,
    hovered: isIn(hovered),
    selected: isIn(selected),
    ...(change && { [change]: true }),
  };
  const isTitle =
    node.family === "control" &&
    picture.blocksIn(box).some((row) => picture.block(row).head === id);
  const y = box.height / 2 + 4;
  return (
    <g
      class={classes(`graph-node row plain ${node.family}`, flags)}
      data-node={id}
      transform={moveTo(box)}
    >
      <rect {...inset({ ...box, width: box.width - (isTitle ? BLOCK_NAME_ROOM : 0) })} rx={4} />
      <text x={PADDING} y={y}>
        {pieces.map(({ text, look, node: source, step, input }, at) => {
          const isOperand = look === "operand" || look === "constant";
          const marks = isOperand && {
            inline: look === "constant",
            added: grew && step === moment.step,
            taken: input >= 0 && overlay?.taken.get(id) === input,
            marked: meant(hovered) === source || meant(selected) === source,
          };
          return (
            <tspan key={at} class={marks ? classes("operand", marks) : look} data-node={source}>
              {text}
            </tspan>
          );
        })}
      </text>
      {change && (
        <text class="sign" x={-9} y={y}>
          {SIGNS[change]}
        </text>
      )}
    </g>
  );
}
