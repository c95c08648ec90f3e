/**
 * Keeps the address and the draft current. Steps and edits replace the history entry; only opening
 * something else adds one, so that Back returns what was there.
 */

import { signal } from "@preact/signals";
import { messageOf } from "../../engine/index.ts";
import { type Doc, desk, inform } from "../../model/index.ts";
import { connect, newKey } from "../storage/database.ts";
import { saveDraft } from "../storage/drafts.ts";
import { claimEntry, noteLastEntry, reloadedEntry } from "../storage/tab.ts";
import { fragmentOf } from "./permalink.ts";

/** Browsers ignore or refuse a page that rewrites its address much faster than this. */
const WRITE_INTERVAL_MS = 110;
/** Saving takes time in proportion to the text, so a long one is saved less often. */
const CHARACTERS_PER_MS = 4000;
const RETRY_MS = 2000;
const LONG_FRAGMENT = 1000;
/** Longer than the gap between a typist's keys, or the write would come just as the next one does. */
const LULL_MS = 400;

/** The history entry that the document on screen belongs to; none while another is being restored. */
let entry: { key: string; doc: Doc; saved: unknown[]; hasAddress?: boolean } | undefined;
let scheduled = false;
let writes = 0;
const unlinkable = new WeakSet<Doc>();

export const currentFragment = signal("");

export function entryInHistory(): string | undefined {
  const named: unknown = history.state?.entry;
  return typeof named === "string" ? named : undefined;
}

export function followDesk(): void {
  // Chromium drops an entry's state if its address is rewritten while a reload waits for the server.
  const lost = entryInHistory() === undefined ? reloadedEntry() : undefined;
  if (lost) history.replaceState({ entry: lost }, "");
  // Connected early, so that the last keystrokes can be stored as the tab closes.
  connect().catch(() => {});

  desk.current.subscribe((doc) => {
    if (!doc) return;
    pushEntry();
    doc.onClose(doc.turns.subscribe((turns) => turns > 0 && pushEntry()));
    doc.watch(() => {
      void [doc.scene.value, doc.attachments.value];
      schedule(Math.max(WRITE_INTERVAL_MS, doc.text.peek().length / CHARACTERS_PER_MS));
    });
  });
  addEventListener("pagehide", () => {
    save();
    noteLastEntry(entry?.key);
  });
  document.addEventListener("visibilitychange", save);
}

/** Saves the document on screen, and stops writing it to the history. */
export function leaveEntry(): void {
  save();
  entry = undefined;
  writes += 1;
}

/** Makes the browser's current entry the one that the document on screen belongs to. */
export function adoptEntry(): void {
  enter(entryInHistory() ?? newKey(), "replaceState");
}

function pushEntry(): void {
  const isRestored = !entry;
  leaveEntry();
  if (isRestored) adoptEntry();
  else enter(newKey(), "pushState");
}

function enter(key: string, how: "pushState" | "replaceState"): void {
  const doc = desk.current.peek();
  entry = doc && { key, doc, saved: [] };
  rewrite(how);
  void claimEntry(key).then((isOurs) => {
    if (isOurs) schedule(0);
    else if (entry?.key === key) enter(newKey(), "replaceState");
  });
}

function schedule(delay: number): void {
  if (scheduled) return;
  scheduled = true;
  setTimeout(() => {
    scheduled = false;
    void write();
  }, delay);
}

async function write(): Promise<void> {
  if (!entry) return;
  const [mine, { doc, saved }] = [++writes, entry];
  // Storing a large text would hold up every step. Leaving the page or the entry saves the cursor.
  if (contentsOf(doc).some((part, index) => part !== saved[index])) save();
  const fragment = await fragmentOf(doc).catch((thrown: unknown) => {
    sayUnlinked(doc, messageOf(thrown));
    return "";
  });
  if (mine !== writes) return;
  currentFragment.value = fragment;
  // A new entry still has the address of the one before it.
  if (entry.hasAddress && fragment.length > LONG_FRAGMENT) await lull();
  if (mine !== writes) return;
  entry.hasAddress = true;
  if (rewrite("replaceState", `#${fragment}`)) {
    if (fragment) unlinkable.delete(doc);
    return;
  }
  // An address that the browser refused must not go on naming an earlier state.
  if (rewrite("replaceState", "#")) sayUnlinked(doc, "the browser refused it");
  schedule(RETRY_MS);
}

/**
 * Chromium passes on no key or click while it draws a long address, so the address waits for a pause.
 * Someone who leaves the page for the address bar may be about to copy it.
 */
function lull(): Promise<unknown> {
  return new Promise((resume) => {
    const signal = AbortSignal.timeout(LULL_MS);
    signal.addEventListener("abort", resume);
    addEventListener("blur", resume, { signal });
  });
}

function sayUnlinked(doc: Doc, reason: string): void {
  if (!unlinkable.has(doc)) inform(`The address holds no link to this: ${reason}.`);
  unlinkable.add(doc);
}

function rewrite(how: "pushState" | "replaceState", address?: string): boolean {
  try {
    history[how]({ entry: entry?.key }, "", address);
    return true;
  } catch {
    return false;
  }
}

function contentsOf({ content, attachments, inspected }: Doc): unknown[] {
  const { tab: _tab, steps: _steps, ...rest } = content.peek();
  return [attachments.peek(), inspected.peek()?.summary.name, ...Object.values(rest)];
}

function save(): void {
  if (!entry) return;
  saveDraft(entry.key, entry.doc);
  entry.saved = contentsOf(entry.doc);
}
