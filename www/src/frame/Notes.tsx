import "./Notes.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { titleOf } from "../examples/catalogue.ts";
import { opens } from "../state/dialog.ts";
import { listing, notes } from "../state/document.ts";
import { registerKeys } from "../state/keys.ts";
import { currentNote, goToNextNote, goToNote } from "../state/notes.ts";
import { example } from "../state/scene.ts";
import { TABS } from "./TabPane.tsx";

registerKeys("Steps", [
  {
    keys: ["[", "]"],
    does: "Previous or next note",
    run: (key) => goToNextNote(key === "[" ? -1 : 1),
  },
  { keys: ["a"], does: "Pin a note to this step, or edit it", run: opens("note") },
]);

/** The lesson: every note in its author's order, each a link to its step. */
export function Notes() {
  const [open, setOpen] = useState(true);
  const list = useRef<HTMLOListElement>(null);
  const current = currentNote.value;
  useEffect(() => {
    const item = list.current?.querySelector("[aria-current=step]")?.parentElement;
    if (item) list.current?.scrollTo({ left: item.offsetLeft });
  }, [current]);

  if (notes.value.length === 0) return null;
  return (
    <section class="notes" aria-label="Notes">
      <h2>
        <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
          <span class="caption">What to watch</span>
          <Title />
        </button>
      </h2>
      {open && (
        <ol ref={list}>
          {notes.value.map((note, index) => (
            <li key={index}>
              <button
                type="button"
                aria-current={note === current && "step"}
                title={`Go to this step in the ${TABS[note.place.pass].title} tab`}
                onClick={() => goToNote(note)}
              >
                <span class="note-number">{index + 1}</span>
                <span>{note.text}</span>
              </button>
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}

function Title() {
  const from = example.value;
  if (!from) return null;
  return (
    <strong>
      {titleOf(from.id)}
      {from.scene.listing !== listing.value && <span class="muted"> (edited)</span>}
    </strong>
  );
}
