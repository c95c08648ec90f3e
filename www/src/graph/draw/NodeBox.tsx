import { classes } from "../../ui/index.ts";
import type { Rect } from "../model/geometry.ts";
import { moveTo, place, sizeOf, type View } from "./view.ts";
import { operandsOf } from "./wording.ts";

export const PADDING = 8;
/** At the right of a row, for the badge of a frame state. */
export const BADGE_ROOM = 24;

/** A rounded sheet with three lines on it, from its top left corner. */
const BADGE =
  "m2.5 0h8q2.5 0 2.5 2.5v7q0 2.5-2.5 2.5h-8q-2.5 0-2.5-2.5v-7q0-2.5 2.5-2.5zm.5 3.5h7m-7 2.5h7m-7 2.5h7";

/** Rows that compute nothing, and so recede. */
const BOOKKEEPING = new Set(["EffectPhi", "Terminate", "LoopExit", "LoopExitEffect"]);

/** So that a change shows without its colour. */
export const SIGNS = { added: "+", changed: "~", retyped: ":" };

/** One node: a row of its block, or a box of its own. */
export function drawNode(view: View, id: number) {
  const { nodes, picture, moment, hovered, selected } = view;
  const [node, box] = [nodes.get(id), picture.box(id)];
  if (!box) return null;
  const marks = { hovered: hovered.has(node), selected: selected.has(node) };
  if (node.step > moment.step) {
    if (moment.predicts || (picture.hasRows && !marks.selected)) return null;
    return <rect class={classes("graph-ghost", marks)} {...place(box)} rx={5} />;
  }

  const inputs = nodes.inputs(id);
  const { overlay } = moment;
  const lit = overlay?.lit.has(id);
  const isNew = overlay ? lit && node.step === overlay.step : node.step === moment.step;
  const grew = !isNew && inputs.some(({ step }) => step === moment.step);
  const state = inputs.find(({ source }) => nodes.get(source).opcode === "FrameState");
  const { operands, more } = operandsOf(view, id);
  const isLoneMerge = node.opcode === "Merge" && inputs.length === 1;
  const quiet = picture.hasRows && (BOOKKEEPING.has(node.opcode) || isLoneMerge);
  const change = moment.changes?.get(id);
  const flags = {
    row: picture.hasRows,
    quiet,
    new: isNew,
    grew,
    unused: !node.reached,
    lit,
    unlit: lit === false,
    ...marks,
  };
  return (
    <g
      class={classes(`graph-node ${node.family}`, { ...flags, ...(change && { [change]: true }) })}
      data-node={id}
      transform={moveTo(box)}
    >
      <rect {...(picture.hasRows ? inset(box) : sizeOf(box))} rx={node.inline ? 12 : 4} />
      <text class="named" x={PADDING} y={box.height / 2 + 4}>
        {node.name}
        {!node.inline && <tspan class="opcode">{` ${node.opcode}`}</tspan>}
        {node.detail !== "" && <tspan class="detail">{` ${node.detail}`}</tspan>}
        {operands.flatMap(({ link, source, text }, at) => [
          at === 0 ? " " : ", ",
          <tspan
            key={link.index}
            class={classes("operand", {
              inline: source.inline,
              added: grew && link.step === moment.step,
              taken: overlay?.taken.get(id) === link.index,
              marked: hovered.node === source.id || selected.node === source.id,
            })}
            data-node={source.id}
          >
            {text}
          </tspan>,
        ])}
        {more > 0 && ", …"}
      </text>
      {change && (
        <text class="sign" x={-9} y={box.height / 2 + 4}>
          {SIGNS[change]}
        </text>
      )}
      {picture.hasRows && state && !overlay?.labels.has(id) && drawBadge(view, box, state.source)}
    </g>
  );
}

function drawBadge(view: View, row: Rect, state: number) {
  const [x, y] = [row.width - BADGE_ROOM + 4, row.height / 2 - 6];
  const marked = view.hovered.node === state || view.selected.node === state;
  return (
    <path class={classes("graph-badge", { marked })} data-node={state} d={`M${x} ${y}${BADGE}`}>
      {marked && (
        <title>
          {`Frame state ${view.nodes.get(state).name}: open it to see the registers that it saves`}
        </title>
      )}
    </path>
  );
}

/** A row's highlight stays inside its block's outline. */
export function inset({ width, height }: Rect): Rect {
  return { x: 1.5, y: 1, width: width - 3, height: height - 2 };
}
