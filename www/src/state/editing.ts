/** What the two editors call when the user types. */

import { signal } from "@preact/signals";
import { listing, source } from "./document.ts";

/** Whether a local server is there to compile the JavaScript. */
export const sourceEditable = signal(false);
/** Line and column count from 1. */
export const sourceError = signal<{ message: string; line: number; column: number } | undefined>(
  undefined,
);

export function editListing(text: string): void {
  listing.value = text;
}

export function editSource(text: string): void {
  source.value = text;
}
