import { useMemo } from "preact/hooks";
import { standIns } from "../model/stand-ins.ts";
import { place, type View } from "./view.ts";

/** Outlines the boxes that use the selected node, if it has none of its own. */
export function StandIns({ view, shown }: { view: View; shown: number[] }) {
  const { nodes, picture, moment } = view;
  const { node } = view.selected;
  const users = useMemo(
    () => new Set(node === undefined || picture.box(node) ? [] : standIns(nodes, picture, node)),
    [nodes, picture, node],
  );
  const outlines = shown
    .filter((id) => users.has(id) && !(moment.predicts && nodes.get(id).step > moment.step))
    .map((id) => {
      const box = picture.box(id);
      return box && <rect key={id} class="graph-stand-in" data-user={id} {...place(box)} rx={4} />;
    });
  return <g>{outlines}</g>;
}
