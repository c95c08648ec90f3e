import { StateEffect } from "@codemirror/state";
import { EditorView, placeholder } from "@codemirror/view";
import { effect } from "@preact/signals";
import { cursorLine, documentNumber, editListing, listing, selection } from "../../state/index.ts";
import { basics, mirror, reveal, textOf } from "../basics.ts";
import type { Mount } from "../useEditor.ts";
import { decorations } from "./decorations.ts";
import { input } from "./input.ts";
import { margin } from "./margin.ts";
import { snapshots } from "./state.ts";

export const mount: Mount = (parent) => {
  const view = new EditorView({
    parent,
    doc: textOf(listing.peek()),
    extensions: [
      basics("Bytecode", editListing),
      placeholder("Paste the output of node --print-bytecode, or type bytecode."),
      snapshots.map(({ field }) => field),
      decorations,
      margin,
      input,
    ],
  });
  const showLine = (line: number | undefined) => {
    const { doc } = view.state;
    if (line && line <= doc.lines && !view.hasFocus) reveal(view, doc.line(line).from);
  };
  const stops = [
    mirror(view, listing),
    ...snapshots.map(({ follow }) => follow(view)),
    documentNumber.subscribe(() => {
      if (!view.hasFocus) view.scrollDOM.scrollTo(0, 0);
      showLine(cursorLine.peek());
    }),
    effect(() => showLine(selection.value.line)),
    effect(() => showLine(cursorLine.value)),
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
