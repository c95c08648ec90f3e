import { Compartment, EditorState } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { effect } from "@preact/signals";
import { editSource, source, sourceEditable } from "../../state/index.ts";
import { example } from "../../state/scene.ts";
import { basics, mirror, reveal, textOf } from "../basics.ts";
import type { Mount } from "../useEditor.ts";
import { cursorPlace, marks, pointer } from "./marks.ts";
import { plainColours } from "./plain-colours.ts";

const language = new Compartment();

export const mount: Mount = (parent) => {
  const view = new EditorView({
    parent,
    doc: textOf(source.peek()),
    extensions: [
      basics("JavaScript", editSource),
      EditorState.readOnly.of(!sourceEditable.peek()),
      lineNumbers(),
      language.of(plainColours),
      marks.field,
      EditorView.decorations.from(marks.field),
      pointer,
    ],
  });
  const stops = [
    mirror(view, source),
    marks.follow(view),
    loadParser(view),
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

/** An example does without the parser until the user stirs; any other script gets it at once. */
function loadParser(view: EditorView): () => void {
  const waiting = new AbortController();
  let stopNames: (() => void) | undefined;
  let isMounted = true;
  const load = async () => {
    if (waiting.signal.aborted) return;
    waiting.abort();
    const { javascript, followNames } = await import("./language.ts");
    if (!isMounted) return;
    view.dispatch({ effects: language.reconfigure(javascript) });
    stopNames = followNames();
  };
  for (const event of ["pointermove", "pointerdown", "keydown"]) {
    addEventListener(event, load, { signal: waiting.signal });
  }
  const stopWatching = example.subscribe((open) => open || load());
  return () => {
    isMounted = false;
    waiting.abort();
    stopWatching();
    stopNames?.();
  };
}
