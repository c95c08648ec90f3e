/** What a feature can add to the page. Each is the default export of a folder's `feature.ts`. */

import type { ComponentType } from "preact";
import type { InspectionOptions } from "#engine";
import type { Method } from "../engine/calls.ts";
import type { Space } from "./anchors/landmarks.ts";
import type { Desk } from "./desk.ts";
import type { Doc } from "./doc.ts";
import type { Answer } from "./inspected.ts";

/** A function of a document may read its signals, and is asked again when they change. */
export interface Feature {
  tabs?: Tab[];
  /** In the rail. */
  panels?: RailPart[];
  /** The texts at the left, from the top. */
  editors?: Part[];
  /** In the header. Those of negative order come before the function's name. */
  actions?: Part[];
  /** At the end of the step bar. */
  stepActions?: Part[];
  /** Across the page, above the step bar. */
  strips?: Part[];
  /** The first that applies replaces the three panes. */
  layouts?: Part[];
  openers?: Opener[];
  /** Sees files that come together, before any opener does. True if it has opened them. */
  gather?(files: readonly File[]): Promise<boolean>;
  /** Laid over the document's own options. */
  options?(doc: Doc): Partial<InspectionOptions>;
  exports?(doc: Doc): Format[];
  /** What the Share dialog should say of the feature's part in a link. */
  linkNote?(doc: Doc): string | undefined;
  /** Drawn on the finished graph, in place of the builder's step. The first that applies counts. */
  overlay?(doc: Doc): GraphOverlay | undefined;
  /** For an editor's margin. The first that applies counts. */
  tallies?(doc: Doc, pane: Pane): Tallies | undefined;
  /** Runs once for each document. */
  start?(doc: Doc): void;
}

export interface Part {
  order: number;
  View: ComponentType;
  when?(doc: Doc): boolean;
}

export interface RailPart extends Part {
  /** A tab's id. Where the rail is not beside that tab, the panel goes under it. */
  explains?: string;
}

export interface Tab extends Part {
  /** Lower-case letters. Links hold it. */
  id: string;
  title: string;
  steps: PassSteps | OwnSteps;
  /** Selectors of what a note on the current step is about, the most important last. */
  subject?: string[];
}

/** The passes for which an inspection has a timeline, and a sentence for each step. */
export type Pass = { [M in Method]: M extends `${infer P}Timeline` ? P : never }[Method];

export interface PassSteps {
  /** The same as the tab's id. */
  pass: Pass;
  /** It runs only while its tab is open. */
  onDemand?: boolean;
  /** Its offsets are those of the optimizer's input. */
  ownOffsets?: boolean;
  /** Passed after the step's index, to have it told in the terms of what is on show. */
  telling?(doc: Doc): unknown[];
  /** It visits instructions last to first. */
  backward?: boolean;
}

/** The document keeps the step. Moving the shared cursor along is left to the feature. */
export interface OwnSteps {
  count(doc: Doc): number;
  useSentence(): Answer<string>;
  /** Its registers need not be those of the function on show, so they are given no names. */
  isPlain?: boolean;
  /** A step may turn to another function, and the notes on the steps stay. */
  spansFunctions?: boolean;
}

/** The order of the openers of source and listings. */
export const LAST_RESORT = 100;

export interface Opener {
  /** Lower is asked first. */
  order?: number;
  /** `head` is the start of the text. A paste has no name. */
  accepts(file: { name: string; head: string }): boolean;
  open(file: File, desk: Desk): Promise<void>;
}

export interface Format {
  title: string;
  summary: string;
  /** Given the function's name, made safe for a file's. */
  file(name: string): string;
  make(): Promise<string>;
}

/** By the node ids of the result on show. */
export interface GraphOverlay {
  /** The rest are dimmed. */
  lit: ReadonlySet<number>;
  labels: ReadonlyMap<number, string>;
  /** For a node that chooses among its inputs, the index of the chosen one. */
  taken: ReadonlyMap<number, number>;
}

export type Pane = "source" | "bytecode";

export interface Tallies {
  lines: ReadonlyMap<number, { count: number }>;
  describe(count: number): string;
  /** A click on a line's number. */
  choose(line: number, withShift: boolean): void;
}

export const features: Feature[] = [];

type Slot = "tabs" | "panels" | "editors" | "actions" | "stepActions" | "strips" | "layouts";

/** Those that apply to the document, in order. */
export function partsOf<S extends Slot>(slot: S, doc: Doc) {
  const all = features.flatMap((feature): Part[] => feature[slot] ?? []);
  const shown = all.filter(({ when }) => when?.(doc) ?? true).sort((a, b) => a.order - b.order);
  return shown as NonNullable<Feature[S]>;
}

export function stepsOf(tab: string): Tab["steps"] | undefined {
  return features.flatMap(({ tabs = [] }) => tabs).find(({ id }) => id === tab)?.steps;
}

export function spaceOf(tab: string): Space | undefined {
  const steps = stepsOf(tab);
  if (steps && "count" in steps && steps.spansFunctions) return undefined;
  return steps && "pass" in steps && steps.ownOffsets ? "input" : "subject";
}
