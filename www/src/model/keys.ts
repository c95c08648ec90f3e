/** Keyboard shortcuts, and the list of them that the help dialog shows. */

import { signal } from "@preact/signals";
import type { Doc } from "./doc.ts";

export interface Shortcut {
  /** Values of `KeyboardEvent.key`. */
  keys: string[];
  /** What the help shows in place of many keys. */
  label?: string;
  does: string;
  /** Runs wherever the focus is, but in a text field. Leave it out if a view handles the key itself. */
  run?: (key: string, doc: Doc) => void;
}

export const shortcuts = signal<Record<string, Shortcut[]>>({});

/** Call it at a module's top level. */
export function registerKeys(group: string, added: Shortcut[]): void {
  const known = shortcuts.peek();
  shortcuts.value = { ...known, [group]: [...(known[group] ?? []), ...added] };
}

export function isTextField(target: EventTarget | null): boolean {
  if (!(target instanceof HTMLElement)) return false;
  const field = "textarea, select, input:not([type=range], [type=checkbox])";
  return target.isContentEditable || target.matches(field);
}

export function takesShortcuts(target: EventTarget | null): boolean {
  return !isTextField(target) && !document.querySelector("dialog[open], :popover-open");
}

/** A view keeps a key for itself by calling `preventDefault`. */
export function runShortcut(event: KeyboardEvent, doc: Doc): void {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!takesShortcuts(event.target)) return;
  const all = Object.values(shortcuts.value).flat();
  const shortcut = all.find(({ keys, run }) => run && keys.includes(event.key));
  if (!shortcut) return;
  event.preventDefault();
  shortcut.run?.(event.key, doc);
}
