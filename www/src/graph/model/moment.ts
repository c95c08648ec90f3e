/** What one step, the pointer and the selection add to the finished graph. */

import type { GraphBinding, GraphStep } from "#engine";
import type { Mark } from "../../model/marks.ts";
import type { GraphOverlay } from "../../model/registry.ts";
import type { GraphNode } from "./nodes.ts";

export interface Moment {
  step: number;
  focus: number | undefined;
  /** The merges and loops that gained an input. */
  joined: number[];
  /** The registers that hold each node, the ones that matter most first. */
  holders: Map<number, GraphBinding[]>;
  environment: GraphBinding[];
  /** Nothing may hint at what later steps will build. */
  predicts?: boolean;
  /** Set for a graph that is not built step by step, but follows another: what differs from that. */
  changes?: Map<number, Change>;
  /** `step` is then past the end, and this one is the builder's step at the cursor. */
  overlay?: GraphOverlay & { step: number };
}

const CHANGES = ["added", "changed", "retyped"] as const;
export type Change = (typeof CHANGES)[number];

/** The engine lists the nodes of each kind of change. */
export function changesOf(found: Partial<Record<Change, number[]>> | undefined) {
  return new Map(CHANGES.flatMap((kind) => found?.[kind]?.map((id) => [id, kind] as const) ?? []));
}

/** Of a graph whose nodes are all there from step 0. */
export function finishedMoment(changes: Map<number, Change>): Moment {
  return { step: 1, focus: undefined, joined: [], holders: new Map(), environment: [], changes };
}

export function momentOf(step: number, { focus, joined, environment }: GraphStep): Moment {
  const holders = new Map<number, GraphBinding[]>();
  const rank = ({ changed, live }: GraphBinding) => (changed ? 0 : live ? 1 : 2);
  for (const binding of environment.toSorted((a, b) => rank(a) - rank(b))) {
    const others = holders.get(binding.node);
    if (others) others.push(binding);
    else holders.set(binding.node, [binding]);
  }
  return { step, focus: focus ?? undefined, joined, holders, environment };
}

export function overlaid(moment: Moment, overlay: GraphOverlay): Moment {
  return { ...moment, step: Infinity, joined: [], overlay: { ...overlay, step: moment.step } };
}

/** A mark in terms of nodes. A register means the node that it holds, and a line those it made. */
export interface Marked {
  node: number | undefined;
  has(node: GraphNode): boolean;
}

export function resolve(mark: Mark, { environment }: Moment): Marked {
  const node = mark.node ?? environment.find(({ register }) => register === mark.register)?.node;
  const nodes = new Set(mark.nodes);
  const namesNodes = mark.node !== undefined || mark.nodes !== undefined;
  const lines = new Set(namesNodes ? [] : [mark.line, ...(mark.lines ?? [])]);
  return {
    node,
    // A constant is shared by the whole function, whichever line happened to need it first.
    has: ({ id, line, inline }) => id === node || nodes.has(id) || (!inline && lines.has(line)),
  };
}
