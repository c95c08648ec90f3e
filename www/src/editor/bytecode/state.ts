/** What the bytecode editor draws from, as fields of its state. */

import type { EditorState, Transaction } from "@codemirror/state";
import type { Diagnostic, ListingFunction, ListingRow } from "#engine";
import {
  cursorLine,
  givenNames,
  hover,
  inferredNames,
  listing,
  type Mark,
  selection,
  stale,
} from "../../state/index.ts";
import { analysedOffsets, type LineOffsets, readsOutput } from "../analysed.ts";
import { listingView, showsRaw } from "../listing-view.ts";
import { type Snapshot, snapshot } from "../snapshot.ts";
import { type Arrow, arrowsOf } from "./arrows.ts";
import { osrLine } from "./osr.ts";

export interface Structure extends Pick<ListingFunction, "rows" | "tries"> {
  byLine: Map<number, ListingRow>;
  arrows: Arrow[];
  lanes: number;
}

function structureOf({ rows, tries }: Pick<ListingFunction, "rows" | "tries">): Structure {
  const arrows = arrowsOf({ rows, tries });
  const lanes = arrows.reduce((most, { lane = 0 }) => Math.max(most, lane + 1), 0);
  return { rows, tries, arrows, lanes, byLine: new Map(rows.map((row) => [row.line, row])) };
}

const NO_STRUCTURE = structureOf({ rows: [], tries: [] });

function currentView() {
  return listingView.value?.text === listing.value ? listingView.value : undefined;
}

/** Half-typed text keeps the last good arrows, moved along with their lines. */
export const structure = snapshot(
  NO_STRUCTURE,
  () => {
    const read = currentView()?.function;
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
  () => currentView()?.diagnostics,
  () => [],
);

export interface Emphasis {
  cursor: number;
  hover: Mark;
  selection: Mark;
  /** The line of the `JumpLoop` that OSR enters by. */
  osr: number | undefined;
  names: Record<string, string>;
  raw: boolean;
  /** When the passes read the optimizer's output, and it is of this very text. */
  output: LineOffsets | undefined;
  readsOutput: boolean;
}

export const emphasis = snapshot<Emphasis>(
  {
    cursor: 0,
    hover: {},
    selection: {},
    osr: undefined,
    names: {},
    raw: false,
    output: undefined,
    readsOutput: false,
  },
  () => ({
    cursor: cursorLine.value,
    hover: hover.value,
    selection: selection.value,
    osr: osrLine.value,
    names: { ...inferredNames.value, ...givenNames.value },
    raw: showsRaw.value,
    output: readsOutput.value && !stale.value ? analysedOffsets.value : undefined,
    readsOutput: readsOutput.value,
  }),
);

export const snapshots = [structure, diagnostics, emphasis];

export function drawingChanged(update: { startState: EditorState; state: EditorState }): boolean {
  const { startState, state } = update;
  const differs = <T>({ field }: Snapshot<T>) => startState.field(field) !== state.field(field);
  return differs(structure) || differs(diagnostics) || differs(emphasis);
}
