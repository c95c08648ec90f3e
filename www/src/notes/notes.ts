/** Notes pinned to steps, which turn a link into a lesson. */

import { batch, computed, signal } from "@preact/signals";
import type { Note } from "../../../link/scene.ts";
import { type Doc, perDoc } from "../model/index.ts";

/** The index of the note that the reader went to last, and how often they have gone to one. */
export const visitOf = perDoc(() => signal({ index: -1, count: 0 }));

/** Of several on one step, it is the one that the reader went to. */
export const currentNoteOf = perDoc((doc) =>
  computed(() => {
    const step = doc.stepAt(doc.tab.value);
    const here = pinsOf(doc).filter((pin) => pin.step === step);
    return (here.find(({ note }) => note === visitedNoteOf(doc)) ?? here[0])?.note;
  }),
);

const visitedNoteOf = (doc: Doc) => doc.notes.value[visitOf(doc).value.index];

/** The open tab's notes, by step. One that is past the end of a run is on its last step. */
function pinsOf({ pinnedNotes, stepCount, tab }: Doc) {
  const last = stepCount(tab.value) - 1;
  return pinnedNotes.value
    .map(({ note, step }) => ({ note, step: Math.min(step, last) }))
    .sort((a, b) => a.step - b.step);
}

/** A note in another of the script's functions opens that one, and its step once that is known. */
export function goToNote(doc: Doc, note: Note): void {
  const [index, before, visit] = [
    doc.notes.peek().indexOf(note),
    doc.inspected.peek(),
    visitOf(doc),
  ];
  const arrive = ({ place }: Note) =>
    batch(() => {
      doc.goToPlace(place);
      visit.value = { index, count: visit.peek().count + 1 };
    });
  if (!note.adrift) {
    arrive(note);
    return;
  }
  const home = doc.homeOf(note.adrift);
  if (home === undefined) return;
  doc.showFunction(home.index);
  const stop = doc.inspected.subscribe((shown) => {
    if (shown === before) return;
    stop();
    const landed = doc.notes.peek()[index];
    if (landed && !landed.adrift) arrive(landed);
  });
}

/**
 * From a note, to its neighbour in the reading order, wrapping around. From any other step, to the
 * tab's nearest note in that direction, or else on from the last one that lies behind.
 */
export function goToNextNote(doc: Doc, direction: 1 | -1): void {
  const all = doc.notes.value.filter(
    ({ adrift, place }) =>
      (!adrift || doc.homeOf(adrift)) && doc.tabs.value.some(({ id }) => id === place.pass),
  );
  const [current, step] = [currentNoteOf(doc).value, doc.stepAt(doc.tab.value)];
  const pins = step === undefined ? [] : direction > 0 ? pinsOf(doc) : pinsOf(doc).reverse();
  const ahead = current ? undefined : pins.find((pin) => (pin.step - (step ?? 0)) * direction > 0);
  const behind = current ?? pins.at(-1)?.note ?? visitedNoteOf(doc);
  const from = behind && all.includes(behind) ? all.indexOf(behind) : Math.min(0, -direction);
  const note = ahead?.note ?? all.at((from + direction) % all.length);
  if (note) goToNote(doc, note);
}
