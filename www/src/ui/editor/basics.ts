/** What both editors share: history, keys, and text that mirrors a signal. */

import { history, historyKeymap, indentWithTab, standardKeymap } from "@codemirror/commands";
import {
  Annotation,
  type ChangeSpec,
  EditorState,
  type Extension,
  Facet,
  type SelectionRange,
  Text,
  Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, type ViewUpdate } from "@codemirror/view";
import { type Edit, narrow } from "../../model/anchors/edits.ts";
import type { LineAndColumn } from "../../model/editing.ts";
import type { Doc, Scene } from "../../model/index.ts";
import type { Follower } from "./follow.ts";

/** Scrolling to a line shows this many beyond it, in a pane that has the room. */
export const SCROLL_MARGIN_LINES = 3;

const fromPage = Annotation.define<true>();

/** The document that an editor belongs to. */
export const owner = Facet.define<Doc, Doc>({ combine: ([doc]) => doc as Doc, static: true });

type OnEdit = (text: string, edits: Edit[], caret: number) => void;

export function basics(label: string, doc: Doc, onEdit: OnEdit): Extension {
  return [
    owner.of(doc),
    history(),
    EditorState.transactionFilter.of(dropCarriageReturns),
    highlightSpecialChars({
      render: (code, description, placeholder) =>
        Object.assign(document.createElement("span"), {
          className: "cm-specialChar",
          textContent: code === 13 ? "" : placeholder,
          title: description ?? "",
        }),
    }),
    // The page's own keys, such as the arrows that step, work only outside a text field.
    keymap.of([{ key: "Escape", run: leave }, indentWithTab, ...standardKeymap, ...historyKeymap]),
    EditorView.scrollHandler.of(scrollWhileUnfocused),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    EditorView.updateListener.of((update) => {
      const { docChanged, transactions, state } = update;
      if (docChanged && !transactions.some((it) => it.annotation(fromPage))) {
        onEdit(state.doc.toString(), editsOf(update), state.selection.main.head);
      }
    }),
  ];
}

/** Lets the document give this editor the focus. One with no text is there to be typed into. */
export function offerFocus(view: EditorView, input: Scene["input"]): () => void {
  const doc = view.state.facet(owner);
  doc.editors[input] = (caret) => {
    if (caret)
      view.dispatch({ selection: { anchor: placeOf(view.state, caret) }, scrollIntoView: true });
    view.focus();
  };
  if (doc.input.peek() === input && doc.text.peek() === "") view.focus();
  return () => delete doc.editors[input];
}

export function placeOf({ doc }: EditorState, { line, column }: LineAndColumn): number {
  const { from, to } = doc.line(Math.min(line, doc.lines));
  return Math.min(from + Math.max(column - 1, 0), to);
}

/** Typing at the end of a CRLF line would strand its hidden CR, which V8 takes for a line break. */
function dropCarriageReturns(edit: Transaction) {
  const changes: ChangeSpec[] = [];
  edit.changes.iterChangedRanges((from) => {
    const { text, to } = edit.startState.doc.lineAt(from);
    if (text.endsWith("\r")) changes.push({ from: to - 1, to });
  });
  return changes.length > 0 && !edit.annotation(fromPage) ? [edit, { changes }] : edit;
}

function editsOf({ changes, startState }: ViewUpdate): Edit[] {
  const edits: Edit[] = [];
  changes.iterChanges((oldFrom, oldTo, from, _, inserted) => {
    const edit = { from, to: from + oldTo - oldFrom, insert: inserted.toString() };
    edits.push(...narrow(edit, startState.sliceDoc(oldFrom, oldTo)));
  });
  return edits;
}

function leave(view: EditorView): boolean {
  view.contentDOM.blur();
  return true;
}

/** Only `\n` ends a line, so that lines and positions are those that the engine and V8 count. */
export function textOf(text: string): Text {
  return Text.of(text.split("\n"));
}

/** Puts the signal's text in the editor whenever they differ. Undo takes back only what was typed. */
export function mirror(text: { readonly value: string }): Follower {
  return ({ doc }) => {
    const [wanted, shown] = [text.value, doc.toString()];
    if (wanted === shown) return undefined;
    return {
      changes: difference(shown, wanted),
      annotations: [fromPage.of(true), Transaction.addToHistory.of(false)],
    };
  };
}

/** Leaving the common start and end alone keeps the caret and the scroll position. */
function difference(before: string, after: string) {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let end = 0;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  const insert = textOf(after.slice(start, after.length - end));
  return { from: start, to: before.length - end, insert };
}

/** Scrolls just enough to show a position's line. The lines there are drawn in the same frame. */
export function reveal({ doc }: EditorState, position: number): TransactionSpec {
  return { effects: EditorView.scrollIntoView(Math.min(position, doc.length)) };
}

/** CodeMirror's own scrolling would move the page around the editor too, even from an iframe. */
function scrollWhileUnfocused(view: EditorView, { head }: SelectionRange): boolean {
  if (view.hasFocus) return false;
  const { top, bottom } = view.lineBlockAt(head);
  const { scrollTop, clientHeight } = view.scrollDOM;
  const margin = Math.min(SCROLL_MARGIN_LINES * view.defaultLineHeight, clientHeight / 4);
  const lowest = bottom + margin - clientHeight;
  view.scrollDOM.scrollTop = Math.min(Math.max(scrollTop, lowest), top - margin);
  return true;
}
