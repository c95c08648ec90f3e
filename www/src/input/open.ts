/** Opens text from anywhere: a paste, a file, the picker. */

import { BLANK_SCENE, type Scene } from "../../../link/scene.ts";
import { beginOpening, newKey, pushEntry } from "../navigation/history.ts";
import { tab } from "../state/cursor.ts";
import { dialog } from "../state/dialog.ts";
import { graphView, options } from "../state/document.ts";
import { inform } from "../state/notice.ts";
import { showScene } from "../state/scene.ts";
import { Collection, picked } from "./collection.ts";

/** Opens a new function in the tab and the view that the user is in. */
export function openScene(changes: Partial<Scene>, pick?: typeof picked.value): void {
  pushEntry();
  picked.value = pick;
  const view = { ...graphView.peek(), neighbourhood: 0 };
  showScene({ ...BLANK_SCENE, tab: tab.peek(), graphView: view, ...changes });
}

/** A text with several functions gets the picker. Any other goes to the editor, faults and all. */
export async function openListing(text: string, title: string, bytes?: Blob): Promise<void> {
  const wanted = beginOpening();
  const collection = await Collection.open(newKey(), { title, text, bytes });
  const { choices } = collection;
  // A dump starts with Node's own functions, so the user's are at its end.
  const index = (choices.findLast(({ name }) => name) ?? choices[0])?.index;
  const texts = index === undefined ? { listing: text } : await collection.textsOf(index);
  if (!wanted()) return;
  if (index === undefined || choices.length === 1) {
    openScene(texts);
    return;
  }
  openScene(texts, { collection, index });
  dialog.value = "picker";
  keep(collection);
}

export function keep(collection: Collection): void {
  collection.store().catch(() => {
    inform("The browser would not store this dump, so a reload keeps only the open function.");
  });
}

export async function pickFunction(collection: Collection, index: number): Promise<void> {
  const wanted = beginOpening();
  const texts = await collection.textsOf(index);
  if (!wanted()) return;
  const { v8, mode, reads } = options.peek();
  openScene({ ...texts, options: { v8, mode, reads, hints: [] } }, { collection, index });
}
