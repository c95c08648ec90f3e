import { type Dialog, type Feature, registerKeys, showDialog } from "../model/index.ts";
import { IconButton, lazy } from "../ui/index.ts";
import { Adrift } from "./Adrift.tsx";
import { Notes } from "./Notes.tsx";
import { goToNextNote } from "./notes.ts";

const EDITOR: Dialog = {
  title: "Note on this step",
  Body: lazy(async () => (await import("./NoteEditor.tsx")).NoteEditor),
};

registerKeys("Steps", [
  {
    keys: ["[", "]"],
    does: "Previous or next note",
    run: (key, doc) => goToNextNote(doc, key === "[" ? -1 : 1),
  },
  { keys: ["a"], does: "Pin a note to this step, or edit it", run: () => showDialog(EDITOR) },
]);

function PinButton() {
  return (
    <IconButton icon="note" label="Pin a note to this step" onClick={() => showDialog(EDITOR)} />
  );
}

export default {
  strips: [
    { order: 10, View: Adrift },
    { order: 20, View: Notes },
  ],
  stepActions: [{ order: 10, View: PinButton }],
} satisfies Feature;
