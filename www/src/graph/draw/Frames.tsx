/** Loops and blocks. Those still to come are faint, which shows where the graph will grow. */

import { useDoc } from "../../model/index.ts";
import { classes } from "../../ui/index.ts";
import type { Rect } from "../model/geometry.ts";
import type { GraphNode } from "../model/nodes.ts";
import { Kept } from "./Kept.tsx";
import { useSlots } from "./useSlots.ts";
import { moveTo, place, sizeOf, type View } from "./view.ts";

const TITLE_HEIGHT = 24;
const BELOW_ROWS = 3;

export function Loops({ view: { nodes, picture, moment, area } }: { view: View }) {
  const { options } = useDoc();
  const frames = picture.loopsIn(area).map((row, at) => {
    const loop = picture.loop(row);
    if (nodes.get(loop.head).step > moment.step) return null;
    if (loop.jump < 0) {
      return (
        <g key={at} class="graph-loop">
          <rect {...place(loop)} rx={10} />
        </g>
      );
    }
    const isEntry = options.value.osr === loop.jump;
    return (
      <g key={at} class="graph-loop">
        <rect {...place(loop)} rx={10} />
        <text {...captionAt(loop, picture.hasRows)} data-loop={loop.jump}>
          <title>
            {isEntry
              ? "Build the graph from the function’s start again"
              : "Build the graph that V8 makes when it enters this loop while it is running"}
          </title>
          loop at {loop.header} · <tspan>{isEntry ? "undo OSR" : "try OSR"}</tspan>
        </text>
      </g>
    );
  });
  return <g>{frames}</g>;
}

/** Clear of the back edge, which runs along the top as far as the spine. */
function captionAt({ x, y, width }: Rect, spineIsLeft: boolean) {
  return spineIsLeft
    ? { x: x + width - 12, y: y + 19, "text-anchor": "end" }
    : { x: x + 8, y: y - 6 };
}

export function Blocks({ view }: { view: View }) {
  const { nodes, picture, moment, area } = view;
  const kindOf = (row: number) => String(nodes.get(picture.block(row).head).step > moment.step);
  const frames = useSlots(picture.blocksIn(area), kindOf).map(({ key, id: row }) => {
    const block = picture.block(row);
    const head = nodes.get(block.head);
    if (head.step > moment.step) {
      return !moment.predicts && <rect key={key} class="graph-ghost" {...place(block)} rx={5} />;
    }
    if (moment.predicts) block.height = heightSoFar(view, block);
    const lit = moment.overlay?.lit.has(block.head);
    const draw = () => drawBlock(block, head, lit);
    return <Kept key={key} by={[picture, head, block.height, lit]} draw={draw} />;
  });
  return <g>{frames}</g>;
}

function drawBlock(block: Rect & { name?: string | undefined }, head: GraphNode, lit?: boolean) {
  const kind = {
    loop: head.opcode === "Loop",
    exception: head.opcode === "IfException",
    lit,
    unlit: lit === false,
  };
  return (
    <g class={classes("graph-block", kind)} transform={moveTo(block)}>
      <rect class="body" {...sizeOf(block)} rx={5} />
      <rect class="title" {...sizeOf(block)} height={TITLE_HEIGHT} rx={5} />
      <rect class="outline" {...sizeOf(block)} rx={5} />
      <text x={block.width - 8} y={16}>
        {block.name}
      </text>
    </g>
  );
}

/** Room for rows to come would tell how many there are. */
function heightSoFar({ nodes, picture, moment }: View, block: Rect): number {
  const built = picture.boxesIn(block).filter((id) => nodes.get(id).step <= moment.step);
  const rows = built.flatMap((id) => picture.box(id) ?? []);
  const bottom = rows.reduce((lowest, { y, height }) => Math.max(lowest, y + height), 0);
  return Math.min(block.height, bottom - block.y + BELOW_ROWS);
}
