/** What the bytecode editor draws from, as fields of its state. */

import type { EditorState, StateField, Transaction } from "@codemirror/state";
import type { Diagnostic, ListingFunction, ListingRow } from "#engine";
import { sameData } from "../../../link/schema.ts";
import type { Doc, Mark } from "../model/index.ts";
import { listingViewOf } from "../model/listing-view.ts";
import { type Snapshot, snapshot } from "../ui/editor/snapshot.ts";
import { type LineOffsets, outputOffsetsOf, showsRaw } from "./analysed.ts";
import { type Arrow, arrowsOf } from "./arrows.ts";
import { osrLineOf } from "./osr.ts";
import { sight } from "./sight.ts";

export interface Structure extends Pick<ListingFunction, "rows" | "tries"> {
  byLine: Map<number, ListingRow>;
  arrows: Arrow[];
  lanes: number;
  /** The lines on which an arrow starts or ends. */
  ends: Set<number>;
}

function structureOf({ rows, tries }: Pick<ListingFunction, "rows" | "tries">): Structure {
  const arrows = arrowsOf({ rows, tries });
  const lanes = arrows.reduce((most, { lane = 0 }) => Math.max(most, lane + 1), 0);
  const ends = new Set(arrows.flatMap(({ sources, target }) => [...sources, target]));
  return { rows, tries, arrows, lanes, ends, byLine: new Map(rows.map((row) => [row.line, row])) };
}

const NO_STRUCTURE = structureOf({ rows: [], tries: [] });

function currentView(doc: Doc) {
  const view = listingViewOf(doc).value;
  return view?.text === doc.bytecode.value ? view : undefined;
}

/** Half-typed text keeps the last good arrows, moved along with their lines. */
export const structure = snapshot(
  NO_STRUCTURE,
  (doc) => {
    const read = currentView(doc)?.function;
    return read && structureOf(read);
  },
  followEdit,
);

function followEdit(old: Structure, edit: Transaction): Structure {
  const [before, after] = [edit.startState.doc, edit.newDoc];
  let replaced = 0;
  edit.changes.iterChangedRanges((from, to) => {
    replaced += to - from;
  });
  if (replaced > before.length / 2) return NO_STRUCTURE;
  if (before.lines === after.lines) return old;
  const move = (line: number) =>
    after.lineAt(edit.changes.mapPos(before.line(Math.min(line, before.lines)).from, 1)).number;
  return structureOf({
    rows: old.rows.map((row) => ({ ...row, line: move(row.line), targets: row.targets.map(move) })),
    tries: old.tries.map((it) => ({
      first: move(it.first),
      last: move(it.last),
      handler: move(it.handler),
    })),
  });
}

export const diagnostics = snapshot<Diagnostic[]>(
  [],
  (doc) => (doc.input.value === "listing" ? currentView(doc)?.diagnostics : []),
  () => [],
);

export interface Emphasis {
  hover: Mark;
  selection: Mark;
  /** The line of the `JumpLoop` that OSR enters by. */
  osr: number | undefined;
  names: Record<string, string>;
  raw: boolean;
  /** When the passes read the optimizer's output, and it is of this very text. */
  output: LineOffsets | undefined;
}

export const emphasis: Snapshot<Emphasis> = snapshot<Emphasis>(
  {
    hover: {},
    selection: {},
    osr: undefined,
    names: {},
    raw: false,
    output: undefined,
  },
  (doc, state): Emphasis | undefined => {
    const isCurrent = doc.inspected.value?.listing === doc.bytecode.value;
    const output = isCurrent ? outputOffsetsOf(doc).value : undefined;
    const marks = {
      hover: doc.hover.value,
      selection: doc.selection.value,
      osr: osrLineOf(doc).value,
      names: { ...doc.variableNames.value, ...doc.givenNames.value },
      raw: showsRaw.value,
    };
    // Each new result brings new objects, which mostly say the same.
    const { output: before, ...shown } = state.field(emphasis.field);
    return output === before && sameData(marks, shown) ? undefined : { ...marks, output };
  },
);

/** In the function that the passes read. Undefined for a line that gave no instruction there. */
export function offsetOn(state: EditorState, line: number): number | undefined {
  const { output } = state.field(emphasis.field);
  return output ? output.get(line) : state.field(structure.field).byLine.get(line)?.offset;
}

/** The number beside the first line that a jump to this one runs. */
export function landingOn(state: EditorState, line: number): number | undefined {
  for (let at = line; at <= state.doc.lines; at++) {
    const offset = offsetOn(state, at);
    if (offset !== undefined) return offset;
  }
  return undefined;
}

export const snapshots = [structure, diagnostics, emphasis];

export function drawingChanged(update: { startState: EditorState; state: EditorState }): boolean {
  const { startState, state } = update;
  const differs = <T>(field: StateField<T>) => startState.field(field) !== state.field(field);
  return (
    differs(structure.field) ||
    differs(diagnostics.field) ||
    differs(emphasis.field) ||
    differs(sight)
  );
}
