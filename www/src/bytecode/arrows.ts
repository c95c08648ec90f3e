/** Jumps, loops and try ranges as lines in the margin, each in a lane where it overlaps no other. */

import type { ListingFunction } from "#engine";

export interface Arrow {
  kind: "jump" | "loop" | "try";
  /** The lines that jump; for a try, its first and last line. */
  sources: number[];
  target: number;
  first: number;
  last: number;
  /** 0 is nearest the text. Undefined when the margin is full, so that only its ends are drawn. */
  lane: number | undefined;
}

const MOST_LANES = 8;

export function arrowsOf({ rows, tries }: Pick<ListingFunction, "rows" | "tries">): Arrow[] {
  const arrows = tries.map(({ first, last, handler }) => arrow("try", [first, last], handler));
  const jumpsTo = new Map<number, number[]>();
  for (const { line, opcode, targets } of rows) {
    for (const target of new Set(targets)) {
      if (opcode === "JumpLoop") arrows.push(arrow("loop", [line], target));
      else if (jumpsTo.has(target)) jumpsTo.get(target)?.push(line);
      else jumpsTo.set(target, [line]);
    }
  }
  for (const [target, sources] of jumpsTo) arrows.push(arrow("jump", sources, target));

  // Short arrows go first, so that longer ones pass around them.
  arrows.sort((a, b) => a.last - a.first - (b.last - b.first));
  const taken = new Uint8Array((rows.at(-1)?.line ?? 0) + 1);
  for (const each of arrows) each.lane = takeLane(taken.subarray(each.first, each.last + 1));
  return arrows;
}

/** `sources` are in order. */
function arrow(kind: Arrow["kind"], sources: number[], target: number): Arrow {
  const first = Math.min(target, sources[0] ?? target);
  const last = Math.max(target, sources.at(-1) ?? target);
  return { kind, sources, target, first, last, lane: undefined };
}

/** Each line holds a bit for each lane in use. */
function takeLane(lines: Uint8Array): number | undefined {
  const all = 2 ** MOST_LANES - 1;
  let used = 0;
  for (const lanes of lines) {
    used |= lanes;
    if (used === all) return undefined;
  }
  let lane = 0;
  while (used & (1 << lane)) lane++;
  lines.set(lines.map((lanes) => lanes | (1 << lane)));
  return lane;
}
