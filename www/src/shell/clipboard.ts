import { signal } from "@preact/signals";
import type { Doc } from "../model/index.ts";
import { addressOf } from "./embed.ts";
import { fragmentOf } from "./navigation/permalink.ts";

export const LINK = "Link";

/** How the latest copy ended, and the label of what it was. */
export const lastCopy = signal<{ label: string; isDone: boolean } | undefined>(undefined);

/** Call it in the handler of a click or a key: Safari refuses any later, but waits for the text. */
export async function copy(label: string, text: string | Promise<string>): Promise<void> {
  lastCopy.value = undefined;
  const blob = Promise.resolve(text).then((ready) => new Blob([ready], { type: "text/plain" }));
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    lastCopy.value = { label, isDone: true };
  } catch {
    lastCopy.value = { label, isDone: false };
  }
}

export function copyLink(doc: Doc, alone = false): void {
  void copy(LINK, fragmentOf(doc, alone).then(addressOf));
}
