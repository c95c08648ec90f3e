/** Moves the source's caret and view to what the rest of the page chose, so that typing goes on there. */

import { functionAtCaret } from "../model/functions.ts";
import type { Doc } from "../model/index.ts";
import { placeOf, reveal } from "../ui/editor/basics.ts";
import type { Follower } from "../ui/editor/follow.ts";
import { cue } from "../ui/index.ts";
import { cursorPlaceOf } from "./marks.ts";

export function steerCaret(doc: Doc): Follower[] {
  return [
    ({ selection }, view) => {
      const shown = doc.inspected.value;
      const own = shown?.program.functions[shown.index];
      if (!own || own.isTopLevel || view.hasFocus || doc.stale.peek()) return undefined;
      const { functions, origin } = shown.program;
      const isInside =
        functionAtCaret(functions, origin.text, selection.main.head, own.start) === own;
      return isInside ? undefined : { selection: { anchor: own.start } };
    },
    (state, view) => {
      void cue.value;
      const [error] =
        doc.input.value === "source" ? (doc.inputFailure.value?.diagnostics ?? []) : [];
      const place = error?.line ? placeOf(state, error) : (cursorPlaceOf(doc).value ?? -1);
      return place >= 0 && !view.hasFocus ? reveal(state, place) : undefined;
    },
  ];
}
