/** Everything that a permalink restores. This folder uses no DOM, so that the command can share it. */

import type { InspectionOptions } from "#engine";

export const PASSES = ["graph", "optimizer", "liveness", "loops"] as const;
export type Pass = (typeof PASSES)[number];

/** A step, named so that it survives a correction to its pass. */
export interface Place {
  pass: Pass;
  /** -1 for a step that belongs to no instruction. */
  offset: number;
  /** How many earlier steps share the offset. */
  occurrence: number;
}

export interface Note {
  place: Place;
  text: string;
}

export const EDGE_KINDS = ["value", "effect", "control", "context", "frameState"] as const;
export type EdgeKind = (typeof EDGE_KINDS)[number];

export interface GraphView {
  view: "blocks" | "sea";
  edges: EdgeKind[];
  /** Shows only nodes within this many edges of the selected one; 0 shows all. */
  neighbourhood: number;
}

/** A register as one instruction in a loop reads it. */
export interface LoopValue {
  offset: number;
  register: string;
}

export interface SavedSelection {
  register?: string | undefined;
  /** The node's key, which names its origin. */
  node?: string | undefined;
}

export interface Scene {
  listing: string;
  source: string;
  /** The script offset of `source`'s first character. */
  sourceStart: number;
  /** V8's own optimized bytecode for the same function. */
  comparison: string;
  options: InspectionOptions;
  tab: Pass;
  /** Null opens on the finished result. */
  place: Place | null;
  selection: SavedSelection;
  names: Record<string, string>;
  notes: Note[];
  graphView: GraphView;
  loopArguments: Record<string, string>;
  loopValue: LoopValue | null;
}

/** A link leaves out whatever equals this, so these values are part of the format. */
export const BLANK_SCENE: Scene = {
  listing: "",
  source: "",
  sourceStart: 0,
  comparison: "",
  options: { mode: "v8", reads: "listing", hints: [] },
  tab: "graph",
  place: null,
  selection: {},
  names: {},
  notes: [],
  graphView: { view: "blocks", edges: ["value", "effect", "control"], neighbourhood: 0 },
  loopArguments: {},
  loopValue: null,
};
