/** Moves the selection along edges, for those who use the keyboard. */

import { graphView, selection } from "../../state/index.ts";
import type { SceneProps } from "./draw/Scene.tsx";

/** The inputs or uses that the last move chose among. */
let siblings: number[] = [];

/** Goes to the first input or use. With nothing selected, starts at the step's own node. */
export function walk({ nodes, moment }: SceneProps, direction: "inputs" | "uses"): void {
  const from = selection.peek().node;
  if (from === undefined) {
    select(moment.focus ?? 0);
    return;
  }
  const { edges } = graphView.peek();
  const links = direction === "inputs" ? nodes.inputs(from) : nodes.uses(from, Infinity);
  const isState = (id: number) => ["FrameState", "StateValues"].includes(nodes.get(id).opcode);
  const entersStates = edges.includes("frameState") || isState(from);
  const ends = links
    .filter(({ kind, step }) => (edges.includes(kind) || isState(from)) && step <= moment.step)
    .map(({ source, user }) => (direction === "inputs" ? source : user))
    .filter((id) => entersStates || !isState(id));
  if (ends.length === 0) return;
  siblings = [...new Set(ends)];
  select(siblings[0]);
}

export function walkSideways(distance: 1 | -1): void {
  const at = siblings.indexOf(selection.peek().node ?? -1);
  if (at >= 0) select(siblings.at((at + distance) % siblings.length));
}

function select(node: number | undefined): void {
  if (node !== undefined) selection.value = { node };
}
