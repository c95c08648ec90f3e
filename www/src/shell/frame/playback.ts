import { signal } from "@preact/signals";
import { dialog } from "../../model/dialog.ts";
import { type Doc, perDoc } from "../../model/index.ts";

export const SPEEDS = [0.5, 1, 2, 4, 16];
const STEP_MS = 1000;

export const speed = signal(1);

const isAtEnd = ({ stepAt, stepCount, tab }: Doc) =>
  (stepAt(tab.value) ?? 0) >= stepCount(tab.value) - 1;

export const playingIn = perDoc((doc) => {
  const playing = signal(false);
  doc.watch(() => {
    // A dialog is about the step that it was opened on.
    if (dialog.value) playing.value = false;
    if (!playing.value) return undefined;
    const timer = setInterval(() => {
      doc.stepBy(1);
      if (isAtEnd(doc)) playing.value = false;
    }, STEP_MS / speed.value);
    return () => clearInterval(timer);
  });
  return playing;
});

export function togglePlay(doc: Doc): void {
  const playing = playingIn(doc);
  if (!playing.value && isAtEnd(doc)) doc.goToStep(doc.tab.value, 0);
  playing.value = !playing.value;
}

export function changeSpeed(notches: number): void {
  speed.value = SPEEDS[SPEEDS.indexOf(speed.value) + notches] ?? speed.value;
}
