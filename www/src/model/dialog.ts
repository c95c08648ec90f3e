import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import type { Doc } from "./doc.ts";

export interface Dialog {
  title: string;
  Body: ComponentType;
  /** Gives it the class `dialog-NAME`. */
  name?: string;
  /** The document that it is about, where two are on screen. */
  doc?: Doc | undefined;
}

/** It is about the open document, and closes with it. */
export const dialog = signal<Dialog | undefined>(undefined);

export function showDialog(shown: Dialog): void {
  dialog.value = shown;
}

export function closeDialog(): void {
  dialog.value = undefined;
}
