/** Notes pinned to steps, which turn a link into a lesson. */

import { batch, computed } from "@preact/signals";
import type { Note } from "../../../link/scene.ts";
import { currentPlace, position, stepAt, tab } from "./cursor.ts";
import { notes } from "./document.ts";
import { inspected } from "./inspected.ts";
import { stepOfPlace } from "./timeline.ts";

/** The notes of the open tab, with the step that each resolves to. */
export const pinnedNotes = computed(() => {
  const timeline = inspected.value?.timelines[tab.value];
  if (!timeline) return [];
  const mine = notes.value.filter((note) => note.place.pass === tab.value);
  return mine.map((note) => ({ note, step: stepOfPlace(timeline, note.place) }));
});

export const currentNote = computed(
  () => pinnedNotes.value.find(({ step }) => step === stepAt(tab.value))?.note,
);

export function goToNote({ place }: Note): void {
  batch(() => {
    tab.value = place.pass;
    position.value = place;
  });
}

/** Wraps around. From a step with no note, it goes to the first or the last. */
export function goToNextNote(direction: 1 | -1): void {
  const all = notes.value;
  const from = currentNote.value ? all.indexOf(currentNote.value) : Math.min(0, -direction);
  const note = all.at((from + direction) % all.length);
  if (note) goToNote(note);
}

/** Adds, rewrites or, given no text, removes the note of the current step. */
export function pinNote(text: string): void {
  const [place, old] = [currentPlace.value, currentNote.value];
  if (!place) return;
  const written = text ? [{ place, text }] : [];
  notes.value = old
    ? notes.value.flatMap((note) => (note === old ? written : [note]))
    : [...notes.value, ...written];
}
