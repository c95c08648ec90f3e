import { PlainNodes } from "../plain/nodes.ts";
import { drawRow } from "../plain/Row.tsx";
import { Kept, looksOf } from "./Kept.tsx";
import { drawNode } from "./NodeBox.tsx";
import { useSlots } from "./useSlots.ts";
import type { View } from "./view.ts";

export function Boxes({ view, shown }: { view: View; shown: number[] }) {
  const { nodes, moment } = view;
  const kindOf = (id: number) => (nodes.get(id).step > moment.step ? "" : nodes.get(id).opcode);
  const boxes = useSlots(shown, kindOf).map(({ key, id }) => (
    <Kept
      key={key}
      by={[id, ...looksOf(view, nodes.get(id).step, nodes.finishedAt(id))]}
      draw={() => (nodes instanceof PlainNodes ? drawRow(view, nodes, id) : drawNode(view, id))}
    />
  ));
  return <g>{boxes}</g>;
}
