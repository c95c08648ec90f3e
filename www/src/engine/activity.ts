/** The slow work in progress, which the page shows and lets the user cancel. */

import { type ReadonlySignal, signal } from "@preact/signals";

export interface Activity {
  label: string | ReadonlySignal<string>;
  cancel?: (() => void) | undefined;
  stage?: ReadonlySignal<Stage | undefined> | undefined;
}

/** A part of the work whose length is known. */
export interface Stage {
  doing: string;
  /** From 0 to 1. */
  share: number;
}

/** Oldest first. */
export const activities = signal<Activity[]>([]);

export async function during<T>(
  label: Activity["label"],
  work: Promise<T>,
  cancel?: () => void,
  stage?: Activity["stage"],
): Promise<T> {
  const activity = { label, cancel, stage };
  activities.value = [...activities.peek(), activity];
  try {
    return await work;
  } finally {
    activities.value = activities.peek().filter((other) => other !== activity);
  }
}
