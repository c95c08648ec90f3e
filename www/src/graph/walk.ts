/** Moves the selection along edges, for those who use the keyboard. */

import { BLANK_SCENE } from "../../../link/scene.ts";
import { type Doc, perDoc } from "../model/index.ts";
import type { SceneProps } from "./draw/Scene.tsx";

/** The inputs or uses that the last move chose among. */
const lastMoveIn = perDoc(() => ({ siblings: [] as number[] }));

/** Goes to the first input or use. With nothing selected, starts at the step's own node. */
export function walk(doc: Doc, scene: SceneProps, direction: "inputs" | "uses"): void {
  const { nodes, picture, moment } = scene;
  const { graphView, selection } = doc;
  const from = selection.peek().node;
  if (from === undefined) {
    select(doc, moment.focus ?? 0);
    return;
  }
  // Rows have no switches for edges, so those of the sea do not apply.
  const { edges } = picture.hasRows ? BLANK_SCENE.graphView : graphView.peek();
  const links = direction === "inputs" ? nodes.inputs(from) : nodes.uses(from, Infinity);
  const isState = (id: number) => /^FrameState$|StateValues$/.test(nodes.get(id).opcode);
  const entersStates = edges.includes("frameState") || isState(from);
  const ends = links
    .filter(({ kind, step }) => (edges.includes(kind) || isState(from)) && step <= moment.step)
    .map(({ source, user }) => (direction === "inputs" ? source : user))
    .filter((id) => entersStates || !isState(id));
  if (ends.length === 0) return;
  lastMoveIn(doc).siblings = [...new Set(ends)];
  select(doc, ends[0]);
}

export function walkSideways(doc: Doc, distance: 1 | -1): void {
  const { siblings } = lastMoveIn(doc);
  const at = siblings.indexOf(doc.selection.peek().node ?? -1);
  if (at >= 0) select(doc, siblings.at((at + distance) % siblings.length));
}

function select({ selection }: Doc, node: number | undefined): void {
  if (node !== undefined) selection.value = { node };
}
