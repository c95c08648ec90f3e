import { StateEffect } from "@codemirror/state";
import { EditorView, placeholder } from "@codemirror/view";
import { basics, mirror, offerFocus, textOf } from "../ui/editor/basics.ts";
import { follow } from "../ui/editor/follow.ts";
import type { Mount } from "../ui/editor/lazyEditor.ts";
import { talliesIn } from "../ui/editor/tallies.ts";
import { cursor, followCursor } from "./cursor.ts";
import { decorations } from "./decorations.ts";
import { editBytecode } from "./edit.ts";
import { input } from "./input.ts";
import { margin } from "./margin.ts";
import { sight } from "./sight.ts";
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
      sight,
      decorations,
      tallies.extension,
      margin,
      input,
    ],
  });
  const stops = [
    follow(view, [
      mirror(doc.bytecode),
      ...snapshots.map(({ follower }) => follower),
      tallies.follower,
      ...followCursor(doc),
    ]),
    offerFocus(view, "listing"),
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
