/**
 * CodeMirror keeps more lines outside the pane than in it, ready for scrolling. When the cursor leaps
 * a blank takes their place, since the next leap usually comes first. Any other way to reach them fills them.
 */

import { type EditorState, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  ViewPlugin,
  WidgetType,
} from "@codemirror/view";
import { SCROLL_MARGIN_LINES } from "../ui/editor/basics.ts";

interface Lines {
  first: number;
  last: number;
  lineHeight: number;
}

/** More than the margin that scrolling to a line leaves beyond it. */
const BEYOND = SCROLL_MARGIN_LINES + 1;
/** Steps fill this many lines at a time. */
const STRIDE = 10;
/** As far beyond the pane as CodeMirror may draw. */
const BLANK_PIXELS = 1000;

class Blank extends WidgetType {
  readonly height: number;

  constructor(height: number) {
    super();
    this.height = height;
  }

  override get estimatedHeight(): number {
    return this.height;
  }

  override eq(other: Blank): boolean {
    return other.height === this.height;
  }

  override toDOM(): HTMLElement {
    const element = Object.assign(document.createElement("div"), { className: "blank" });
    element.style.height = `${this.height}px`;
    return element;
  }
}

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
  provide: (field) => [
    EditorView.decorations.compute([field], blanksAround),
    EditorView.domEventObservers({
      focus: (_, view) => fill(view),
      pointermove: (_, view) => fill(view),
      pointerdown: (_, view) => fill(view),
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

function blanksAround(state: EditorState): DecorationSet {
  const [lines, { doc }] = [state.field(sight), state];
  if (!lines) return Decoration.none;
  const count = Math.ceil(BLANK_PIXELS / lines.lineHeight);
  const blank = (first: number, last: number) => {
    if (first > last) return [];
    const widget = new Blank((last - first + 1) * lines.lineHeight);
    return Decoration.replace({ widget, block: true }).range(
      doc.line(first).from,
      doc.line(last).to,
    );
  };
  const above = blank(Math.max(lines.first - count, 1), lines.first - 1);
  const below = blank(lines.last + 1, Math.min(lines.last + count, doc.lines));
  return Decoration.set([above, below].flat());
}

/** The first and the last position of the lines that are drawn, which have no blank between them. */
export function drawnPart({ state, viewport }: EditorView): { from: number; to: number } {
  const [lines, { doc }] = [state.field(sight), state];
  if (!lines) return viewport;
  return {
    from: Math.max(viewport.from, doc.line(Math.max(lines.first, 1)).from),
    to: Math.min(viewport.to, doc.line(Math.min(lines.last, doc.lines)).to),
  };
}

/** Goes with scrolling just far enough to show a line. */
export function sightOn(state: EditorState, view: EditorView, line: number) {
  // The viewport is still that of the text which is being replaced.
  if (state.doc !== view.state.doc) return [];
  const [{ from, to }, start] = [view.viewport, state.doc.line(line).from];
  if (start < from || to < start) {
    const lineHeight = view.defaultLineHeight;
    const rows = Math.ceil((view.plugin(pane)?.height ?? innerHeight) / lineHeight);
    const far = rows - Math.min(Math.floor(rows / 4), SCROLL_MARGIN_LINES) + 1;
    const [above, below] = start < from ? [BEYOND, far] : [far, BEYOND];
    return [limit.of({ first: line - above, last: line + below, lineHeight })];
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
  const lines = state.field(sight);
  if (!lines) return;
  const edges = [scrollDOM.scrollTop, scrollDOM.scrollTop + scrollDOM.clientHeight];
  const lineAt = (height: number) => state.doc.lineAt(view.lineBlockAtHeight(height).from).number;
  if (edges.map(lineAt).some((line) => line < lines.first || lines.last < line)) fill(view);
}
