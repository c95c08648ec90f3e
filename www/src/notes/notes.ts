/** Notes pinned to steps, which turn a link into a lesson. */

import { computed } from "@preact/signals";
import type { Note } from "../../../link/scene.ts";
import { type Doc, perDoc } from "../model/index.ts";

export const currentNoteOf = perDoc(({ pinnedNotes, stepAt, tab }) =>
  computed(() => pinnedNotes.value.find(({ step }) => step === stepAt(tab.value))?.note),
);

/** A note in another of the script's functions opens that one, and its step once that is known. */
export function goToNote(doc: Doc, note: Note): void {
  if (!note.adrift) {
    doc.goToPlace(note.place);
    return;
  }
  const [index, before] = [doc.notes.peek().indexOf(note), doc.inspected.peek()];
  const home = doc.homeOf(note.adrift);
  if (home === undefined) return;
  doc.showFunction(home.index);
  const stop = doc.inspected.subscribe((shown) => {
    if (shown === before) return;
    stop();
    const landed = doc.notes.peek()[index];
    if (landed && !landed.adrift) doc.goToPlace(landed.place);
  });
}

/** Wraps around. From a step with no note, it goes to the first or the last. */
export function goToNextNote(doc: Doc, direction: 1 | -1): void {
  const all = doc.notes.value.filter(({ adrift }) => !adrift || doc.homeOf(adrift));
  const current = currentNoteOf(doc).value;
  const from = current ? all.indexOf(current) : Math.min(0, -direction);
  const note = all.at((from + direction) % all.length);
  if (note) goToNote(doc, note);
}
