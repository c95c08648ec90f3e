import { StateEffect } from "@codemirror/state";
import { EditorView, placeholder } from "@codemirror/view";
import { effect } from "@preact/signals";
import { basics, mirror, offerFocus, reveal, textOf } from "../ui/editor/basics.ts";
import type { Mount } from "../ui/editor/lazyEditor.ts";
import { talliesIn } from "../ui/editor/tallies.ts";
import { cue } from "../ui/index.ts";
import { cursor, followCursor } from "./cursor.ts";
import { decorations } from "./decorations.ts";
import { editBytecode } from "./edit.ts";
import { input } from "./input.ts";
import { margin } from "./margin.ts";
import { snapshots } from "./state.ts";

const tallies = talliesIn("bytecode");

export const mount: Mount = (parent, doc) => {
  const view: EditorView = new EditorView({
    parent,
    doc: textOf(doc.bytecode.peek()),
    extensions: [
      basics("Bytecode", doc, (text, edits) => editBytecode(doc, text, edits)),
      placeholder("Paste the output of node --print-bytecode, or type bytecode."),
      snapshots.map(({ field }) => field),
      cursor,
      decorations,
      tallies.extension,
      margin,
      input,
    ],
  });
  const showLine = (line: number | undefined) => {
    const text = view.state.doc;
    if (line && line <= text.lines && !view.hasFocus) reveal(view, text.line(line).from);
  };
  const stops = [
    mirror(view, doc.bytecode),
    offerFocus(view, "listing"),
    ...snapshots.map(({ follow }) => follow(view)),
    followCursor(view, doc),
    tallies.follow(view),
    effect(() => showLine(doc.selection.value.line)),
    cue.subscribe(() => showLine(doc.cursorLine.peek())),
  ];
  loadHelpOnFirstUse(view);
  return () => {
    for (const stop of stops) stop();
    view.destroy();
  };
};

function loadHelpOnFirstUse(view: EditorView): void {
  const used = new AbortController();
  const load = async () => {
    used.abort();
    const { help } = await import("./help.ts");
    view.dispatch({ effects: StateEffect.appendConfig.of(help) });
  };
  for (const event of ["pointerenter", "focusin"]) {
    view.dom.addEventListener(event, load, { signal: used.signal });
  }
}
