import { effect, signal } from "@preact/signals";
import { goToStep, stepAt, stepBy, stepCount, tab } from "./cursor.ts";
import { openings } from "./document.ts";

export const SPEEDS = [0.5, 1, 2, 4, 16];
const STEP_MS = 1000;

export const playing = signal(false);
export const speed = signal(1);

const atEnd = () => (stepAt(tab.value) ?? 0) >= stepCount(tab.value) - 1;

export function togglePlay(): void {
  if (!playing.value && atEnd()) goToStep(tab.value, 0);
  playing.value = !playing.value;
}

export function changeSpeed(notches: number): void {
  speed.value = SPEEDS[SPEEDS.indexOf(speed.value) + notches] ?? speed.value;
}

effect(() => {
  if (!playing.value) return undefined;
  const timer = setInterval(() => {
    stepBy(1);
    if (atEnd()) playing.value = false;
  }, STEP_MS / speed.value);
  return () => clearInterval(timer);
});

openings.subscribe(() => {
  playing.value = false;
});
