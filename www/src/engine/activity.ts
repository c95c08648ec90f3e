/** The slow work in progress, which the page shows and lets the user cancel. */

import { type ReadonlySignal, signal } from "@preact/signals";

export interface Activity {
  label: string | ReadonlySignal<string>;
  cancel?: (() => void) | undefined;
}

/** Oldest first. */
export const activities = signal<Activity[]>([]);

export async function during<T>(
  label: Activity["label"],
  work: Promise<T>,
  cancel?: () => void,
): Promise<T> {
  const activity = { label, cancel };
  activities.value = [...activities.peek(), activity];
  try {
    return await work;
  } finally {
    activities.value = activities.peek().filter((other) => other !== activity);
  }
}
