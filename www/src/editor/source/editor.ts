import { javascriptLanguage } from "@codemirror/lang-javascript";
import { HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { effect } from "@preact/signals";
import { editSource, source, sourceEditable } from "../../state/index.ts";
import { basics, mirror, reveal, textOf } from "../basics.ts";
import { followNames } from "../names/follow.ts";
import type { Mount } from "../useEditor.ts";
import { cursorPlace, marks, pointer } from "./marks.ts";

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, class: "token-keyword" },
  { tag: [tags.number, tags.bool, tags.null], class: "token-number" },
  { tag: [tags.string, tags.regexp], class: "token-string" },
  { tag: tags.comment, class: "token-comment" },
]);

export const mount: Mount = (parent) => {
  const view = new EditorView({
    parent,
    doc: textOf(source.peek()),
    extensions: [
      basics("JavaScript", editSource),
      EditorState.readOnly.of(!sourceEditable.peek()),
      lineNumbers(),
      javascriptLanguage,
      indentOnInput(),
      syntaxHighlighting(COLOURS),
      marks.field,
      EditorView.decorations.from(marks.field),
      pointer,
    ],
  });
  const stops = [
    mirror(view, source),
    marks.follow(view),
    followNames(),
    effect(() => {
      const place = cursorPlace.value ?? -1;
      if (place >= 0 && !view.hasFocus) reveal(view, place);
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    view.destroy();
  };
};
