import "./Notes.css";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Note } from "../../../link/scene.ts";
import { useDoc } from "../model/index.ts";
import { Icon, IconButton } from "../ui/index.ts";
import { whereIs } from "./Adrift.tsx";
import { NextExample, Title } from "./Course.tsx";
import { currentNoteOf, goToNextNote, goToNote } from "./notes.ts";
import { useSubjectInView } from "./subject.ts";

/** The lesson: every note in its author's order, each a link to its step. */
export function Notes() {
  const doc = useDoc();
  const { notes, tabs } = doc;
  const [open, setOpen] = useState(true);
  const list = useRef<HTMLOListElement>(null);
  const current = currentNoteOf(doc).value;
  // Between two notes, the one that was read last stays in view.
  const lastRead = useRef(0);
  if (current) lastRead.current = notes.value.indexOf(current);
  const shown = Math.min(lastRead.current, notes.value.length - 1);
  useSubjectInView();
  useEffect(() => {
    const item = list.current?.children[shown];
    if (item instanceof HTMLElement) list.current?.scrollTo({ left: item.offsetLeft, top: 0 });
  }, [current, shown, open]);

  if (notes.value.length === 0) return null;
  return (
    <section class={open ? "notes open" : "notes"} aria-label="Notes">
      <h2>
        <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
          <Icon name="down" />
          <Title />
        </button>
      </h2>
      <div class="notes-turn">
        <IconButton icon="previous" label="Previous note" onClick={() => goToNextNote(doc, -1)} />
        <span class="muted">
          {current ? shown + 1 : "–"} / {notes.value.length}
        </span>
        <IconButton icon="next" label="Next note" onClick={() => goToNextNote(doc, 1)} />
      </div>
      {open && (
        <ol ref={list}>
          {notes.value.map((note, index) => (
            <li key={index}>
              <button
                type="button"
                aria-current={note === current && "step"}
                tabIndex={index === shown ? 0 : -1}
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
      <NextExample isDue={shown === notes.value.length - 1} />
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
