/** What pointing, clicking and moving the caret in the listing do to the rest of the page. */

import { EditorSelection, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type { Mark } from "../model/index.ts";
import { owner } from "../ui/editor/basics.ts";
import { toggleOsr } from "./osr.ts";
import { emphasis, structure } from "./state.ts";
import { columnsOf } from "./tokens.ts";

function markAt(event: MouseEvent, view: EditorView): Mark {
  const token = event.target instanceof Element ? event.target.closest("[data-register]") : null;
  const register = token?.getAttribute("data-register");
  if (register) return { register };
  const line = lineAt(event, view);
  return line === undefined ? {} : { line };
}

/** The line of the instruction under the pointer. */
function lineAt({ clientY }: MouseEvent, view: EditorView): number | undefined {
  const height = clientY - view.documentTop;
  const { from, bottom } = view.lineBlockAtHeight(height);
  const { number } = view.state.doc.lineAt(from);
  return height <= bottom && view.state.field(structure.field).byLine.has(number)
    ? number
    : undefined;
}

const pointer = EditorView.domEventObservers({
  pointermove(event, view) {
    const mark = markAt(event, view);
    const { hover } = view.state.facet(owner);
    const { line, register } = hover.value;
    if (mark.line !== line || mark.register !== register) hover.value = mark;
  },
  pointerleave(_, view) {
    view.state.facet(owner).hover.value = {};
  },
  click(event, view) {
    if (!view.state.selection.main.empty || event.target instanceof HTMLButtonElement) return;
    const { goToLine, selection } = view.state.facet(owner);
    const line = lineAt(event, view);
    if (line !== undefined) goToLine(line);
    const { register } = markAt(event, view);
    selection.value = register && register !== selection.value.register ? { register } : {};
  },
});

const caret = EditorView.updateListener.of(({ transactions, state, startState }) => {
  const byKey = transactions.some(
    (it) => it.isUserEvent("select") && !it.isUserEvent("select.pointer"),
  );
  const [before, now] = [startState, state].map(
    ({ doc, selection }) => doc.lineAt(selection.main.head).number,
  );
  if (byKey && now && now !== before && state.field(structure.field).byLine.has(now))
    state.facet(owner).goToLine(now);
});

/** The caret can be at either end of hidden columns, which look like one place. */
function visibleStart({ state }: EditorView) {
  const { head, empty } = state.selection.main;
  const line = state.doc.lineAt(head);
  const hidden = state.field(emphasis.field).raw ? undefined : columnsOf(line.text);
  return empty && hidden && head <= line.from + hidden.length
    ? { line, after: line.from + hidden.length }
    : undefined;
}

/** A break after the hidden columns would part them from their instruction. */
function openLineAbove(view: EditorView): boolean {
  const start = visibleStart(view);
  if (!start) return false;
  const selection = EditorSelection.cursor(start.after + 3);
  view.dispatch({
    changes: { from: start.line.from, insert: "  \n" },
    selection,
    userEvent: "input",
  });
  return true;
}

/** Deleting only what is hidden would look like nothing, and lose the line's offset. */
function joinLineAbove(view: EditorView): boolean {
  const start = visibleStart(view);
  if (!start || start.line.number === 1) return false;
  const above = view.state.doc.line(start.line.number - 1);
  const changes = above.text.trim()
    ? { from: above.to, to: start.after }
    : { from: above.from, to: start.line.from };
  view.dispatch({ changes, userEvent: "delete.backward" });
  return true;
}

/** The usual Enter would copy the indentation of the hidden columns. */
function openLine(view: EditorView): boolean {
  const { doc, selection } = view.state;
  const { text } = doc.lineAt(selection.main.from);
  const indent = columnsOf(text) ? "  " : (/^[ \t]*/.exec(text)?.[0] ?? "");
  view.dispatch(view.state.replaceSelection(`\n${indent}`), {
    scrollIntoView: true,
    userEvent: "input",
  });
  return true;
}

const typingAfterColumns = EditorView.inputHandler.of((view, _from, _to, text) => {
  const after = visibleStart(view)?.after;
  if (after === undefined || view.composing) return false;
  const selection = EditorSelection.cursor(after + text.length);
  view.dispatch({ changes: { from: after, insert: text }, selection, userEvent: "input.type" });
  return true;
});

function toggleInnermostLoop({ state }: EditorView): boolean {
  const line = state.doc.lineAt(state.selection.main.head).number;
  const { arrows } = state.field(structure.field);
  const loop = arrows.find(
    ({ kind, first, last }) => kind === "loop" && first <= line && line <= last,
  );
  if (loop) toggleOsr(state.facet(owner), loop.last);
  return true;
}

export const input = [
  pointer,
  caret,
  typingAfterColumns,
  Prec.high(
    keymap.of([
      { key: "Enter", run: (view) => openLineAbove(view) || openLine(view) },
      { key: "Backspace", run: joinLineAbove },
      { key: "Ctrl-Enter", run: toggleInnermostLoop },
    ]),
  ),
];
