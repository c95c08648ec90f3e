import "./Notes.css";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Note } from "../../../link/scene.ts";
import { titleOf } from "../examples/catalogue.ts";
import { useDoc } from "../model/index.ts";
import { whereIs } from "./Adrift.tsx";
import { currentNoteOf, goToNote } from "./notes.ts";

/** The lesson: every note in its author's order, each a link to its step. */
export function Notes() {
  const doc = useDoc();
  const { notes, tabs } = doc;
  const [open, setOpen] = useState(true);
  const list = useRef<HTMLOListElement>(null);
  const current = currentNoteOf(doc).value;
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
                title={`Go to this step in the ${tabs.value.find(({ id }) => id === note.place.pass)?.title ?? note.place.pass} tab`}
                onClick={() => goToNote(doc, note)}
              >
                <span class="note-number">{index + 1}</span>
                <span>
                  {note.text}
                  {note.adrift && <span class="note-adrift">{whereIs(note.adrift, doc)}</span>}
                </span>
              </button>
              {note.adrift && !doc.homeOf(note.adrift) && <Tools note={note} />}
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}

/** A note with no step cannot be reached by stepping, so it is mended here. */
function Tools({ note }: { note: Note }) {
  const { notes, currentPlace } = useDoc();
  const replaceBy = (...others: Note[]) => {
    notes.value = notes.value.flatMap((each) => (each === note ? others : each));
  };
  const place = currentPlace.value;
  return (
    <span class="note-tools">
      {place && (
        <button type="button" onClick={() => replaceBy({ place, text: note.text })}>
          Pin to this step
        </button>
      )}
      <button type="button" onClick={() => replaceBy()}>
        Remove
      </button>
    </span>
  );
}

function Title() {
  const { example, input, text } = useDoc();
  if (!example) return null;
  const isEdited = example.scene[input.value] !== text.value;
  return (
    <strong>
      {titleOf(example.id)}
      {isEdited && <span class="muted"> (edited)</span>}
    </strong>
  );
}
