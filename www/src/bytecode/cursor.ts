/** The cursor's line. It is apart from the other marks, so that a step draws two lines again and no more. */

import { type EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { effect, untracked } from "@preact/signals";
import type { Doc } from "../model/index.ts";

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

export function followCursor(view: EditorView, { cursorLine }: Doc): () => void {
  /** It scrolls in the same change, so that the lines it leaves are not drawn again. */
  const moveTo = (line: number) => {
    const start = view.hasFocus ? undefined : startOf(view.state, line);
    const scroll = start === undefined ? [] : [EditorView.scrollIntoView(start)];
    view.dispatch({ effects: [move.of(line), ...scroll] });
  };
  return effect(() => {
    const line = cursorLine.value;
    const { from, to } = view.viewport;
    const start = startOf(view.state, line) ?? from;
    if (from <= start && start <= to) return untracked(() => moveTo(line));
    // A leap replaces every line. The other views ask the engine first, so it works meanwhile.
    const timer = setTimeout(moveTo, 0, line);
    return () => clearTimeout(timer);
  });
}

function startOf({ doc }: EditorState, line: number): number | undefined {
  return line >= 1 && line <= doc.lines ? doc.line(line).from : undefined;
}
