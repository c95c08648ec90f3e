import { useState } from "preact/hooks";
import { MAX_NOTE_LENGTH, MAX_NOTES } from "../../../link/schema.ts";
import { currentPlace } from "../state/cursor.ts";
import { closeDialog } from "../state/dialog.ts";
import { notes } from "../state/document.ts";
import { currentNote, pinNote } from "../state/notes.ts";

/** It pins as the user types, so that closing the dialog loses nothing. */
export function NoteEditor() {
  const [text, setText] = useState(currentNote.peek()?.text ?? "");
  if (!currentPlace.value) return <p>This tab has no step to pin a note to.</p>;
  if (!currentNote.value && notes.value.length >= MAX_NOTES) {
    return <p>A link holds at most {MAX_NOTES} notes.</p>;
  }
  const remove = () => {
    pinNote("");
    closeDialog();
  };
  return (
    <>
      <p>Notes go into the link. Its readers see them in order, each leading to its step.</p>
      <textarea
        aria-label="Note"
        rows={4}
        maxLength={MAX_NOTE_LENGTH}
        value={text}
        onInput={({ currentTarget: { value } }) => {
          setText(value);
          pinNote(value.trim());
        }}
      />
      <div class="actions">
        <button type="button" class="button outlined" disabled={!text} onClick={remove}>
          Remove
        </button>
        <span class="spacer" />
        <button type="button" class="button primary" onClick={closeDialog}>
          Done
        </button>
      </div>
    </>
  );
}
