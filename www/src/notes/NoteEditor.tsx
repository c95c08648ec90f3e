import { useState } from "preact/hooks";
import type { Note, Place } from "../../../link/scene.ts";
import { MAX_NOTE_LENGTH, MAX_NOTES } from "../../../link/schema.ts";
import { closeDialog, useDoc } from "../model/index.ts";
import { currentNoteOf } from "./notes.ts";

export function NoteEditor() {
  const place = useDoc().currentPlace.value;
  return place ? <Editor place={place} /> : <p>This tab has no step to pin a note to.</p>;
}

/**
 * It pins as the user types, so that closing the dialog loses nothing. It keeps to the note that it
 * opened on, and to that note's place in the order, even while the text is empty.
 */
function Editor({ place }: { place: Place }) {
  const doc = useDoc();
  const [{ note, index }, setEdited] = useState(() => {
    const [all, current] = [doc.notes.peek(), currentNoteOf(doc).peek()];
    const note: Note = current ?? { place, text: "" };
    return { note, index: current ? all.indexOf(current) : all.length };
  });
  const all = doc.notes.value;
  const others = note.text.trim() ? all.toSpliced(index, 1) : all;
  if (others.length >= MAX_NOTES) return <p>A link holds at most {MAX_NOTES} notes.</p>;
  const change = (text: string, to = index) => {
    const pinned = { ...note, text: text.trim() };
    doc.notes.value = pinned.text ? others.toSpliced(to, 0, pinned) : others;
    setEdited({ note: { ...note, text }, index: to });
  };
  const move = (label: string, to: number) => (
    <button
      type="button"
      class="button outlined"
      disabled={!note.text.trim() || to < 0 || to > others.length}
      onClick={() => change(note.text, to)}
    >
      {label}
    </button>
  );
  const remove = () => {
    change("");
    closeDialog();
  };
  return (
    <>
      <p>
        Note {index + 1} of {others.length + 1}. Notes go into the link. Its readers see them in
        order, each leading to its step.
      </p>
      <textarea
        aria-label="Note"
        rows={4}
        maxLength={MAX_NOTE_LENGTH}
        value={note.text}
        onInput={(event) => change(event.currentTarget.value)}
      />
      <div class="actions">
        <button type="button" class="button outlined" disabled={!note.text} onClick={remove}>
          Remove
        </button>
        {move("Move earlier", index - 1)}
        {move("Move later", index + 1)}
        <span class="spacer" />
        <button type="button" class="button primary" onClick={closeDialog}>
          Done
        </button>
      </div>
    </>
  );
}
