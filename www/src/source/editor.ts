import { indentWithTab } from "@codemirror/commands";
import { EditorState, StateEffect } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { effect } from "@preact/signals";
import { localServer } from "../engine/local-server.ts";
import { basics, mirror, reveal, textOf } from "../ui/editor/basics.ts";
import type { Mount } from "../ui/editor/useEditor.ts";
import { cursorPlaceOf, marks, pointer } from "./marks.ts";

export const mount: Mount = (parent, doc) => {
  const view = new EditorView({
    parent,
    doc: textOf(doc.source.peek()),
    extensions: [
      basics("JavaScript", doc, (text, edits, caret) => doc.edit("source", text, edits, caret)),
      EditorState.readOnly.of(!localServer),
      keymap.of([indentWithTab]),
      placeholder("Type or paste a function."),
      lineNumbers(),
      marks.field,
      EditorView.decorations.from(marks.field),
      pointer,
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        const hasMoved = !docChanged && transactions.some((it) => it.isUserEvent("select"));
        if (hasMoved && state.selection.main.empty) doc.followCaret(state.selection.main.head);
      }),
    ],
  });
  // The parser that colours the text is large, and typing need not wait for it.
  import("./language.ts").then(
    ({ javascript }) => view.dispatch({ effects: StateEffect.appendConfig.of(javascript) }),
    () => {},
  );
  const stops = [
    mirror(view, doc.source),
    marks.follow(view),
    effect(() => {
      const place = cursorPlaceOf(doc).value ?? -1;
      if (place >= 0 && !view.hasFocus) reveal(view, place);
    }),
  ];
  if (doc.source.peek() === "") view.focus();
  return () => {
    for (const stop of stops) stop();
    view.destroy();
  };
};
