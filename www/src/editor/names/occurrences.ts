import { signal } from "@preact/signals";

/** Where the named registers' variables appear in the JavaScript pane. */
export const occurrences = signal<{ register: string; from: number; to: number }[]>([]);
