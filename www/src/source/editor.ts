import { StateEffect } from "@codemirror/state";
import { EditorView, lineNumbers, placeholder } from "@codemirror/view";
import { basics, mirror, offerFocus, textOf } from "../ui/editor/basics.ts";
import { follow } from "../ui/editor/follow.ts";
import type { Mount } from "../ui/editor/lazyEditor.ts";
import { talliesIn } from "../ui/editor/tallies.ts";
import { steerCaret } from "./caret.ts";
import { marks, pointer } from "./marks.ts";

const tallies = talliesIn("source");

export const mount: Mount = (parent, doc) => {
  const view = new EditorView({
    parent,
    doc: textOf(doc.source.peek()),
    extensions: [
      basics("JavaScript", doc, (text, edits, caret) => doc.edit("source", text, edits, caret)),
      placeholder("Type or paste a function."),
      tallies.extension,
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
    follow(view, [mirror(doc.source), marks.follower, tallies.follower, ...steerCaret(doc)]),
    offerFocus(view, "source"),
  ];
  return () => {
    for (const stop of stops) stop();
    view.destroy();
  };
};
