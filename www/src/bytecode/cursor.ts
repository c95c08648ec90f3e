/** The cursor's line. It is apart from the other marks, so that a step draws two lines again and no more. */

import { type EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type { Doc } from "../model/index.ts";
import type { Follower } from "../ui/editor/follow.ts";
import { cue } from "../ui/index.ts";
import { sightOn } from "./sight.ts";

const CURRENT = Decoration.line({ class: "current", attributes: { "aria-current": "step" } });
const move = StateEffect.define<number>();

export const cursor = StateField.define<number>({
  create: () => 0,
  update: (line, { effects }) => effects.findLast((it) => it.is(move))?.value ?? line,
  provide: (field) =>
    EditorView.decorations.compute([field, "doc"], (state) => {
      const start = startOf(state, state.field(field));
      return start === undefined ? Decoration.none : Decoration.set(CURRENT.range(start));
    }),
});

/** Marks the cursor's line, and brings it or a newly selected line into view. */
export function followCursor({ cursorLine, selection }: Doc): Follower[] {
  const show = (state: EditorState, view: EditorView, line = 0) => {
    const start = startOf(state, line);
    if (start === undefined || view.hasFocus) return undefined;
    return { effects: [EditorView.scrollIntoView(start), ...sightOn(state, view, line)] };
  };
  return [
    () => ({ effects: move.of(cursorLine.value) }),
    (state, view) => show(state, view, selection.value.line),
    (state, view) => {
      void cue.value;
      return show(state, view, cursorLine.value);
    },
  ];
}

function startOf({ doc }: EditorState, line: number): number | undefined {
  return line >= 1 && line <= doc.lines ? doc.line(line).from : undefined;
}
