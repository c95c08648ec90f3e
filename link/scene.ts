/** Everything that a permalink restores. This folder uses no DOM, so that the command can share it. */

import type { Hint, InspectionOptions } from "#engine";

/** "node" is as Node runs a file outside any package: CommonJS, unless only a module will do. */
export const SOURCE_KINDS = ["script", "commonjs", "module", "node"] as const;
export type SourceKind = (typeof SOURCE_KINDS)[number];

/** A step, named so that it survives a correction to its pass. */
export interface Place {
  /** The tab that steps through it. */
  pass: string;
  /** -1 for a step that belongs to no instruction. */
  offset: number;
  /** How many earlier steps share the offset. */
  occurrence: number;
}

/** An instruction or a variable, named by a character of the text so that edits can move it. */
export interface Anchor {
  /** -1 for a script's top level. */
  at: number;
  /** Set while that character is deleted: how far into the deleted text it was. */
  cut?: number | undefined;
  /** Empty for a variable or a whole function; for a register with no variable, the register. */
  opcode: string;
  /** How many like instructions come before it, from the same character. */
  nth: number;
  /** A transfer that the optimizer emitted this many instructions before the one named. */
  early?: number | undefined;
  /** The text around `at`, and the character's index in that. It finds a line that was moved. */
  quote: string;
  column: number;
}

export interface Note {
  place: Place;
  text: string;
  /** Set while its instruction is not in the function on show. */
  adrift?: Anchor | undefined;
}

/** A choice or a name whose instruction or variable is not in the function on show. */
export type Adrift = { anchor: Anchor } & (
  | { kind: "hint"; hint: Hint }
  | { kind: "osr" }
  | { kind: "name"; name: string }
);

export const EDGE_KINDS = ["value", "effect", "control", "context", "frameState"] as const;
export type EdgeKind = (typeof EDGE_KINDS)[number];

export interface GraphView {
  view: "plain" | "blocks" | "sea";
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
  /** Which text the bytecode comes from. A listing's `source` only accompanies it. */
  input: "source" | "listing";
  /** The name of the file that the text came from, if any. */
  title: string;
  /** Null is a script, unless only a module will do. */
  kind: SourceKind | null;
  typescript: boolean;
  /** In the order that V8 prints a script's functions. Null is the first that the user wrote. */
  functionIndex: number | null;
  listing: string;
  source: string;
  /** The script offset of `source`'s first character. */
  sourceStart: number;
  /** V8's own optimized bytecode for the same function. */
  comparison: string;
  options: InspectionOptions;
  tab: string;
  /** Null opens on the finished result. */
  place: Place | null;
  selection: SavedSelection;
  names: Record<string, string>;
  notes: Note[];
  graphView: GraphView;
  loopArguments: Record<string, string>;
  loopValue: LoopValue | null;
  /** The step of each tab that does not step through the bytecode. */
  steps: Record<string, number>;
  /** While the text has no result: what the offsets and registers above stood for in the last one. */
  anchors: Record<string, Anchor>;
  adrift: Adrift[];
  /** Fields that the page's features define and check. */
  extras: Record<string, unknown>;
}

/** A link leaves out whatever equals this, so these values are part of the format. */
export const BLANK_SCENE: Scene = {
  input: "listing",
  title: "",
  kind: null,
  typescript: false,
  functionIndex: null,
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
  steps: {},
  anchors: {},
  adrift: [],
  extras: {},
};

/** What a first visit shows. A link that names no view is in V8's notation. */
export const PLAIN_VIEW: GraphView = { ...BLANK_SCENE.graphView, view: "plain" };
