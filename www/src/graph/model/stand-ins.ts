import type { Nodes } from "./nodes.ts";
import type { Picture } from "./picture.ts";

/** A constant can have as many uses as the graph has nodes. */
const MOST_USES = 5000;

/**
 * The boxes that show a node: its own, or for a folded one those of its nearest users. A parameter
 * that nothing uses has only `Start`.
 */
export function standIns(nodes: Nodes, picture: Picture, node: number): number[] {
  const seen = new Set([node]);
  let ring = [node];
  while (ring.length > 0 && seen.size <= 2 * MOST_USES) {
    const boxed = ring.filter((id) => picture.box(id));
    if (boxed.length > 0 || picture.isExcerpt) return boxed;
    const users = ring.flatMap((id) => nodes.uses(id, MOST_USES).map(({ user }) => user));
    ring = users.filter((id) => !seen.has(id) && seen.add(id));
  }
  return nodes
    .inputs(node)
    .map(({ source }) => source)
    .filter((id) => picture.box(id));
}
