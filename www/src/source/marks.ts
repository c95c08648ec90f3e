/** Links the JavaScript to the bytecode, through the listing's source positions. */

import type { EditorState, Range } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { computed } from "@preact/signals";
import { type Doc, type Mark, perDoc } from "../model/index.ts";
import { listingViewOf } from "../model/listing-view.ts";
import { owner } from "../ui/editor/basics.ts";
import { snapshot } from "../ui/editor/snapshot.ts";
import { linesOfPosition, positionNear, positionOfLine, tokenLength } from "./positions.ts";
import { usesOf } from "./uses.ts";

const rowsOf = (doc: Doc) => listingViewOf(doc).value?.function?.rows ?? [];

/** Positions count in the text that was compiled, so they mean nothing once that is edited. */
const isAhead = ({ input, stale }: Doc) => input.value === "source" && stale.value;

/** In the pane's text. */
function placeOf(doc: Doc, { source, line }: Mark): number | undefined {
  const position = source ?? positionOfLine(rowsOf(doc), line);
  return position === undefined ? undefined : position - doc.sourceStart.value;
}

export const cursorPlaceOf = perDoc((doc) =>
  computed(() =>
    isAhead(doc)
      ? undefined
      : (doc.visited.value?.[0] ?? placeOf(doc, { line: doc.cursorLine.value })),
  ),
);

function markToken(
  state: EditorState,
  place: number | undefined,
  className: string,
): Range<Decoration>[] {
  if (place === undefined || place < 0 || place >= state.doc.length) return [];
  const length = tokenLength(state.sliceDoc(place, place + 80));
  return length ? [Decoration.mark({ class: className }).range(place, place + length)] : [];
}

function markAll(state: EditorState, mark: Mark, className: string): Range<Decoration>[] {
  const doc = state.facet(owner);
  const places = mark.lines?.slice(0, 100).map((line) => placeOf(doc, { line })) ?? [];
  const uses = mark.register ? usesOf(doc).value.filter((it) => it.register === mark.register) : [];
  const tokens = [
    ...new Set([placeOf(doc, mark), ...places, ...uses.map(({ from }) => from)]),
  ].flatMap((place) => markToken(state, place, className));
  const [from = 0, to = 0] = mark.range?.map((at) => Math.min(at, state.doc.length)) ?? [];
  return from < to ? [...tokens, Decoration.mark({ class: className }).range(from, to)] : tokens;
}

function markError({ doc }: EditorState, { input, inputFailure }: Doc): Range<Decoration>[] {
  const [error] = inputFailure.value?.diagnostics ?? [];
  if (!error?.line || input.value !== "source") return [];
  const { line, column, message } = error;
  const { from, to } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  const start = Math.max(from, Math.min(from + column - 1, to - 1));
  const underline = Decoration.mark({ class: "underline error", attributes: { title: message } });
  const tint = Decoration.line({ class: "has-error" }).range(from);
  return start < to ? [tint, underline.range(start, to)] : [tint];
}

export const marks = snapshot(
  Decoration.none,
  (doc, state) => {
    const { hover, selection } = doc;
    const ranges = markError(state, doc);
    if (ranges.length > 0) return Decoration.set(ranges, true);
    if (isAhead(doc)) return undefined;
    const place = cursorPlaceOf(doc).value;
    if (place !== undefined && place >= 0 && place <= state.doc.length) {
      ranges.push(Decoration.line({ class: "current" }).range(state.doc.lineAt(place).from));
    }
    const range = doc.visited.value;
    if (range) ranges.push(...markAll(state, { range }, "source-visited"));
    else ranges.push(...markToken(state, place, "source-cursor"));
    ranges.push(...markAll(state, hover.value, "source-token hovered"));
    ranges.push(...markAll(state, selection.value, "source-token selected"));
    return Decoration.set(ranges, true);
  },
  (decorations, edit) => decorations.map(edit.changes),
);

function markAt({ clientX: x, clientY: y }: MouseEvent, view: EditorView): Mark {
  const doc = view.state.facet(owner);
  const point = view.posAtCoords({ x, y });
  if (point === null || isAhead(doc)) return {};
  const register = usesOf(doc).value.find(({ from, to }) => from <= point && point <= to)?.register;
  const { from, to } = view.state.doc.lineAt(point);
  const [start, rows] = [doc.sourceStart.value, rowsOf(doc)];
  const source = positionNear(rows, start + point, start + from, start + to);
  const lines = source === undefined ? [] : linesOfPosition(rows, source);
  return { ...(register && { register }), ...(source !== undefined && { source, lines }) };
}

export const pointer = EditorView.domEventObservers({
  pointermove(event, view) {
    const [mark, { hover }] = [markAt(event, view), view.state.facet(owner)];
    if (mark.source !== hover.value.source || mark.register !== hover.value.register)
      hover.value = mark;
  },
  pointerleave(_, view) {
    view.state.facet(owner).hover.value = {};
  },
  click(event, view) {
    const [line] = markAt(event, view).lines ?? [];
    if (line !== undefined && view.state.selection.main.empty)
      view.state.facet(owner).goToLine(line);
  },
});
