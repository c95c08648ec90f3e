/** A node's text, piece by piece. The engine sized its box for the same pieces. */

import { columnsIn } from "../model/geometry.ts";
import type { GraphNode, Link } from "../model/nodes.ts";
import { PlainNodes } from "../plain/nodes.ts";
import type { View } from "./view.ts";

const WRITTEN_OPERANDS = 6;

export interface Operand {
  link: Link;
  source: GraphNode;
  text: string;
}

/** The inputs that a row shows at this step, and how many more it has. */
export function operandsOf(view: View, id: number) {
  const { nodes, picture, moment } = view;
  const links = picture.hasRows ? nodes.inputs(id) : [];
  const built = links.filter(({ written, step }) => written && step <= moment.step);
  const operands = built.slice(0, WRITTEN_OPERANDS).map((link): Operand => {
    const source = nodes.get(link.source);
    return { link, source, text: source.inline ? source.detail : source.name };
  });
  return { operands, more: built.length - operands.length };
}

export function columnsOf(view: View, node: GraphNode): number {
  if (view.nodes instanceof PlainNodes) return view.nodes.text(node.id, view.moment.step).length;
  const { operands, more } = operandsOf(view, node.id);
  const list = [...operands.map(({ text }) => text), more > 0 && "…"].filter(Boolean).join(", ");
  const words = [node.name, !node.inline && node.opcode, node.detail, list];
  return columnsIn(words.filter(Boolean).join(" "));
}
