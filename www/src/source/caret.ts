/** Moves the source's caret and view to what the rest of the page chose, so that typing goes on there. */

import type { EditorView } from "@codemirror/view";
import { effect, untracked } from "@preact/signals";
import { functionAtCaret } from "../model/functions.ts";
import type { Doc } from "../model/index.ts";
import { placeOf, reveal } from "../ui/editor/basics.ts";
import { cue } from "../ui/index.ts";
import { cursorPlaceOf } from "./marks.ts";

export function steerCaret(view: EditorView, doc: Doc): (() => void)[] {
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
      void cue.value;
      const [error] =
        doc.input.value === "source" ? (doc.inputFailure.value?.diagnostics ?? []) : [];
      const place = error?.line ? placeOf(view, error) : (cursorPlaceOf(doc).value ?? -1);
      if (place >= 0 && !view.hasFocus) reveal(view, place);
    }),
  ];
}
