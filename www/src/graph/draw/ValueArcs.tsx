import { TRACED_USES, type View } from "./view.ts";

/** In the Blocks view, the value edges of the node that is pointed at or selected. */
export function ValueArcs({ view: { nodes, picture, moment, hovered, selected } }: { view: View }) {
  const links = [...new Set([hovered.node, selected.node])]
    .flatMap((id) =>
      id === undefined ? [] : [...nodes.inputs(id), ...nodes.uses(id, TRACED_USES)],
    )
    .filter(({ written, step }) => written && step <= moment.step);
  const distinct = new Map(links.map((link) => [`${link.source}-${link.user}`, link]));
  const arcs = [...distinct].map(([key, { source, user }]) => {
    const [from, to] = [picture.box(source), picture.box(user)];
    if (!from || !to) return null;
    const [fromY, toY] = [from.y + from.height / 2 + 3, to.y + to.height / 2 - 3];
    // A value that comes round a loop swings wider, clear of the edge that took it down.
    const swing = Math.min(Math.sqrt(Math.abs(toY - fromY)) * 2.5, 60) + (toY < fromY ? 40 : 16);
    const reach = Math.min(from.x, to.x) - swing;
    return (
      <g key={key} class="graph-wire value traced" data-edge={key}>
        <path
          class="line"
          d={`M${from.x} ${fromY}C${reach} ${fromY} ${reach} ${toY} ${to.x} ${toY}`}
        />
        <path class="tip" d={`M${to.x + 3} ${toY}l-7-3.5v7z`} />
      </g>
    );
  });
  return <g>{arcs}</g>;
}
