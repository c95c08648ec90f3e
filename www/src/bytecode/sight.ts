/**
 * CodeMirror keeps more lines outside the pane than in it, ready for scrolling. When the cursor leaps
 * they are left blank, since the next leap usually comes first. Any other way to reach them fills them.
 */

import { type EditorState, StateEffect, StateField } from "@codemirror/state";
import { EditorView, ViewPlugin } from "@codemirror/view";

interface Lines {
  first: number;
  last: number;
}

/** More than the margin that scrolling to a line leaves beyond it. */
const BEYOND = 5;
/** Steps fill this many lines at a time. */
const STRIDE = 10;

/** Knows the pane's height, which it would force a layout to ask for in the middle of a step. */
const pane = ViewPlugin.define((view) => {
  const observer = new ResizeObserver(() => {
    known.height = view.scrollDOM.clientHeight;
    fillIfSeen(view);
  });
  const known = { height: innerHeight, destroy: () => observer.disconnect() };
  observer.observe(view.scrollDOM);
  return known;
});

const limit = StateEffect.define<Lines | null>();

/** The lines that are drawn in full, unless all are. */
export const sight = StateField.define<Lines | null>({
  create: () => null,
  update: (lines, { effects, docChanged }) =>
    effects.reduce((last, it) => (it.is(limit) ? it.value : last), docChanged ? null : lines),
  provide: () => [
    EditorView.domEventObservers({
      focus: (_, view) => fill(view),
      pointerenter: (_, view) => fill(view),
      wheel: (_, view) => fill(view),
      scroll: (_, view) => fillIfSeen(view),
    }),
    // A leap may scroll nothing. By the time of this frame, CodeMirror has scrolled if it will.
    EditorView.updateListener.of(({ view, state, startState }) => {
      if (state.field(sight) !== startState.field(sight))
        requestAnimationFrame(() => fillIfSeen(view));
    }),
    pane,
  ],
});

export function isDrawn(state: EditorState, line: number): boolean {
  const lines = state.field(sight);
  return !lines || (lines.first <= line && line <= lines.last);
}

/** Goes with scrolling just far enough to show a line. */
export function sightOn(state: EditorState, view: EditorView, line: number) {
  // The viewport is still that of the text which is being replaced.
  if (state.doc !== view.state.doc) return [];
  const [{ from, to }, start] = [view.viewport, state.doc.line(line).from];
  if (start < from || to < start) {
    const rows = Math.ceil((view.plugin(pane)?.height ?? innerHeight) / view.defaultLineHeight);
    const [above, below] = start < from ? [BEYOND, rows] : [rows, BEYOND];
    return [limit.of({ first: line - above, last: line + below })];
  }
  const lines = state.field(sight);
  if (!lines) return [];
  if (line - BEYOND < lines.first) return [limit.of({ ...lines, first: line - BEYOND - STRIDE })];
  if (line + BEYOND > lines.last) return [limit.of({ ...lines, last: line + BEYOND + STRIDE })];
  return [];
}

function fill(view: EditorView): void {
  if (view.state.field(sight)) view.dispatch({ effects: limit.of(null) });
}

function fillIfSeen(view: EditorView): void {
  const { state, scrollDOM } = view;
  if (!state.field(sight)) return;
  const edges = [scrollDOM.scrollTop, scrollDOM.scrollTop + scrollDOM.clientHeight];
  const lineAt = (height: number) => state.doc.lineAt(view.lineBlockAtHeight(height).from).number;
  if (!edges.every((height) => isDrawn(state, lineAt(height)))) fill(view);
}
