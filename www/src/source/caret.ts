/** Moves the source's caret to what the rest of the page chose, so that typing goes on there. */

import type { EditorView } from "@codemirror/view";
import { effect, untracked } from "@preact/signals";
import { functionAtCaret } from "../model/functions.ts";
import type { Doc } from "../model/index.ts";
import { reveal } from "../ui/editor/basics.ts";
import { cursorPlaceOf } from "./marks.ts";
import { wantedPlaceOf } from "./wanted-place.ts";

export function steerCaret(view: EditorView, doc: Doc): (() => void)[] {
  const placeOf = ({ line, column }: { line: number; column: number }) => {
    const { from, to } = view.state.doc.line(Math.min(line, view.state.doc.lines));
    return Math.min(from + Math.max(column - 1, 0), to);
  };
  const moveTo = (anchor: number) => untracked(() => view.dispatch({ selection: { anchor } }));
  return [
    effect(() => {
      const shown = doc.inspected.value;
      const own = shown?.program.functions[shown.index];
      if (!own || own.isTopLevel || view.hasFocus || doc.stale.peek()) return;
      const { functions, origin } = shown.program;
      const caret = view.state.selection.main.head;
      if (functionAtCaret(functions, origin.text, caret, own.start) !== own) moveTo(own.start);
    }),
    effect(() => {
      const [error] =
        doc.input.value === "source" ? (doc.inputFailure.value?.diagnostics ?? []) : [];
      const place = error?.line ? placeOf(error) : (cursorPlaceOf(doc).value ?? -1);
      if (place >= 0 && !view.hasFocus) reveal(view, place);
    }),
    effect(() => {
      const wanted = wantedPlaceOf(doc).value;
      if (!wanted) return;
      moveTo(placeOf(wanted));
      view.focus();
      reveal(view, placeOf(wanted));
    }),
  ];
}
