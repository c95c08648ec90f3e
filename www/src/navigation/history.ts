/**
 * Keeps the address and the draft current. Steps and edits replace the history entry; only opening
 * something else adds one, so that Back returns what was there.
 */

import { effect, signal } from "@preact/signals";
import type { Draft } from "../../../link/draft.ts";
import { BLANK_SCENE } from "../../../link/scene.ts";
import { changesFrom } from "../../../link/schema.ts";
import { messageOf } from "../engine/failure.ts";
import { picked } from "../input/collection.ts";
import { embedded } from "../state/embed.ts";
import { inspected } from "../state/inspected.ts";
import { notice, report } from "../state/notice.ts";
import { example, scene } from "../state/scene.ts";
import { keepRecent, noteLastEntry, reloadedEntry, saveDraft } from "./drafts.ts";
import { fragmentOf } from "./permalink.ts";

/** Browsers ignore or refuse a page that rewrites its address much faster than this. */
const WRITE_INTERVAL_MS = 110;
const RETRY_MS = 2000;
const LARGE_SCRIPT = 100_000;

/** The history entry that the scene on screen belongs to; none while another is being restored. */
let entry: string | undefined;
let scheduled = false;
let writes = 0;
let departures = 0;
let savedContents: unknown[] = [];

export const currentFragment = signal("");

/** Sorts by age. */
export function newKey(): string {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
}

export function entryInHistory(): string | undefined {
  const named: unknown = history.state?.entry;
  return typeof named === "string" ? named : undefined;
}

/** Chromium drops an entry's state if its address is rewritten while a reload waits for the server. */
export function recoverEntry(): void {
  const lost = entryInHistory() === undefined ? reloadedEntry() : undefined;
  if (lost) history.replaceState({ entry: lost }, "");
}

/** Starts something slow that ends in opening. The result says whether it is still the latest. */
export function beginOpening(): () => boolean {
  const mine = ++departures;
  return () => mine === departures;
}

/** Saves the scene on screen, and stops writing it to the history. */
export function leaveEntry(): void {
  save();
  entry = undefined;
  writes += 1;
}

/** Makes the browser's current entry the one that the scene on screen belongs to. */
export function adoptEntry(): void {
  entry = entryInHistory() ?? newKey();
  rewrite("replaceState");
  schedule(0);
}

/** Leaves the scene on screen behind for Back. Call it just before showing another. */
export function pushEntry(): void {
  beginOpening();
  notice.value = undefined;
  if (entry === undefined) {
    adoptEntry();
    return;
  }
  leaveEntry();
  entry = newKey();
  rewrite("pushState");
  schedule(0);
}

export function followScene(): void {
  effect(() => {
    void [scene.value, picked.value];
    schedule(WRITE_INTERVAL_MS);
  });
  addEventListener("pagehide", () => {
    save();
    noteLastEntry(entry);
  });
  document.addEventListener("visibilitychange", save);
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
  if (entry === undefined) return;
  const mine = ++writes;
  const saved = isSavedButForCursor() || save();
  let fragment = "";
  try {
    fragment = await fragmentOf(scene.peek(), example.peek());
  } catch (thrown) {
    const reload = saved ? "" : " A reload would lose it, so keep a copy.";
    report(`This function does not fit in a link: ${messageOf(thrown)}.${reload}`);
  }
  if (mine !== writes) return;
  currentFragment.value = fragment;
  if (!rewrite("replaceState", `#${fragment}`)) schedule(RETRY_MS);
}

function rewrite(how: "pushState" | "replaceState", address?: string): boolean {
  try {
    history[how]({ entry }, "", address);
    return true;
  } catch {
    return false;
  }
}

/** Storing a large listing would hold up every step. Leaving the page or the entry saves the cursor. */
function isSavedButForCursor(): boolean {
  return contents().every((part, index) => part === savedContents[index]);
}

function contents(): unknown[] {
  const { tab: _tab, place: _place, selection: _selection, ...rest } = scene.peek();
  return [entry, picked.peek(), inspected.peek()?.summary.name, ...Object.values(rest)];
}

function save(): boolean {
  if (entry === undefined) return false;
  const [from, pick] = [example.peek(), picked.peek()];
  const changes = changesFrom(from?.scene ?? BLANK_SCENE, scene.peek());
  const draft: Draft = { example: from?.id, changes };
  if (pick) {
    draft.picked = { dump: pick.collection.key, index: pick.index };
    // A large script is stored once, with its dump.
    const { source = "" } = pick.collection.stored;
    const kept = pick.collection.isKept && changes.source === source;
    if (kept && source.length > LARGE_SCRIPT) delete changes.source;
  }
  const own = changes.listing || changes.source || changes.notes;
  if (own && !embedded) keepRecent(entry, inspected.peek()?.summary.name ?? "", draft);
  const saved = saveDraft(entry, draft);
  savedContents = saved ? contents() : [];
  return saved;
}
