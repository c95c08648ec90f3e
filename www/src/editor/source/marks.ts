/** Links the JavaScript to the bytecode, through the listing's source positions. */

import type { EditorState, Range } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { computed } from "@preact/signals";
import {
  cursorLine,
  goToLine,
  hover,
  type Mark,
  selection,
  sourceError,
  sourceStart,
} from "../../state/index.ts";
import { listingView } from "../listing-view.ts";
import { occurrences } from "../names/occurrences.ts";
import { snapshot } from "../snapshot.ts";
import { linesOfPosition, positionNear, positionOfLine } from "./positions.ts";

const rows = computed(() => listingView.value?.function?.rows ?? []);

/** In the pane's text. */
function placeOf({ source, line }: Mark): number | undefined {
  const position = source ?? positionOfLine(rows.value, line);
  return position === undefined ? undefined : position - sourceStart.value;
}

export const cursorPlace = computed(() => placeOf({ line: cursorLine.value }));

/** The word or the run of operator characters that starts at a place. */
function markToken(
  state: EditorState,
  place: number | undefined,
  className: string,
): Range<Decoration>[] {
  if (place === undefined || place < 0 || place >= state.doc.length) return [];
  const length = /^(?:[\p{ID_Continue}$#]+|[-+*/%&|^<>=!?]+|\S)/u.exec(
    state.sliceDoc(place, place + 80),
  )?.[0].length;
  return length ? [Decoration.mark({ class: className }).range(place, place + length)] : [];
}

function markAll(state: EditorState, mark: Mark, className: string): Range<Decoration>[] {
  const places = mark.lines?.slice(0, 100).map((line) => placeOf({ line })) ?? [];
  const uses = occurrences.value
    .filter(({ register }) => register === mark.register)
    .map(({ from }) => from);
  return [...new Set([placeOf(mark), ...places, ...uses])].flatMap((place) =>
    markToken(state, place, className),
  );
}

function markError({ doc }: EditorState): Range<Decoration>[] {
  if (!sourceError.value) return [];
  const { line, column, message } = sourceError.value;
  const { from, to } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  const start = Math.max(from, Math.min(from + column - 1, to - 1));
  const underline = Decoration.mark({ class: "underline error", attributes: { title: message } });
  const tint = Decoration.line({ class: "has-error" }).range(from);
  return start < to ? [tint, underline.range(start, to)] : [tint];
}

export const marks = snapshot(
  Decoration.none,
  ({ state }) => {
    const ranges = markError(state);
    const place = cursorPlace.value;
    // Text that does not compile is not the text that the positions count in.
    if (ranges.length > 0) return Decoration.set(ranges, true);
    if (place !== undefined && place >= 0 && place <= state.doc.length) {
      ranges.push(Decoration.line({ class: "current" }).range(state.doc.lineAt(place).from));
    }
    ranges.push(...markToken(state, place, "source-cursor"));
    ranges.push(...markAll(state, hover.value, "source-token hovered"));
    ranges.push(...markAll(state, selection.value, "source-token selected"));
    return Decoration.set(ranges, true);
  },
  (decorations, edit) => decorations.map(edit.changes),
);

function markAt({ clientX: x, clientY: y }: MouseEvent, view: EditorView): Mark {
  const point = view.posAtCoords({ x, y });
  if (point === null || sourceError.value) return {};
  const register = occurrences.value.find(({ from, to }) => from <= point && point <= to)?.register;
  const { from, to } = view.state.doc.lineAt(point);
  const start = sourceStart.value;
  const source = positionNear(rows.value, start + point, start + from, start + to);
  const lines = source === undefined ? [] : linesOfPosition(rows.value, source);
  return { ...(register && { register }), ...(source !== undefined && { source, lines }) };
}

export const pointer = EditorView.domEventObservers({
  pointermove(event, view) {
    const mark = markAt(event, view);
    if (mark.source !== hover.value.source || mark.register !== hover.value.register)
      hover.value = mark;
  },
  pointerleave() {
    hover.value = {};
  },
  click(event, view) {
    const [line] = markAt(event, view).lines ?? [];
    if (line !== undefined && view.state.selection.main.empty) goToLine(line);
  },
});
