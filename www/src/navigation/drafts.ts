/**
 * Where drafts are kept. Each history entry has one in the tab's storage, for reload and Back. The
 * last few with the user's own text also outlive the tab, and the Open dialog lists them.
 */

import * as v from "valibot";
import { type Draft, decodeDraft, encodeDraft } from "../../../link/draft.ts";
import { recall, remember } from "../state/preferences.ts";

const PREFIX = "borescope.draft.";
const LAST_ENTRY = "borescope.last-entry";
const RECENT_KEPT = 6;

export function loadDraft(entry: string): Draft | undefined {
  try {
    return decodeDraft(sessionStorage.getItem(PREFIX + entry) ?? "");
  } catch {
    return undefined;
  }
}

/** Whether it was stored. When the storage is full, the oldest drafts make room. */
export function saveDraft(entry: string, draft: Draft): boolean {
  const text = encodeDraft(draft);
  try {
    // An outdated draft must not win over the address, should this one not fit.
    sessionStorage.removeItem(PREFIX + entry);
    const oldestFirst = Object.keys(sessionStorage)
      .filter((key) => key.startsWith(PREFIX))
      .sort();
    const evicted: [string, string][] = [];
    while (!tryToStore(PREFIX + entry, text)) {
      const oldest = oldestFirst.shift();
      if (oldest === undefined) {
        for (const [key, value] of evicted) tryToStore(key, value);
        return false;
      }
      evicted.push([oldest, sessionStorage.getItem(oldest) ?? ""]);
      sessionStorage.removeItem(oldest);
    }
    return true;
  } catch {
    return false;
  }
}

/** Frames share the tab's storage, so one could mistake another's entry for its own. */
const framed = window !== window.top;

export function noteLastEntry(entry: string | undefined): void {
  if (!framed) tryToStore(LAST_ENTRY, entry ?? "");
}

/** The entry that was on screen when the page was reloaded, if that is how it came to load. */
export function reloadedEntry(): string | undefined {
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  try {
    return (!framed && load?.type === "reload" && sessionStorage.getItem(LAST_ENTRY)) || undefined;
  } catch {
    return undefined;
  }
}

function tryToStore(key: string, text: string): boolean {
  try {
    sessionStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

const recentList = v.array(
  v.object({ entry: v.string(), title: v.string(), time: v.number(), draft: v.string() }),
);
export type Recent = v.InferOutput<typeof recentList>[number];

/** Newest first. */
export function recentDrafts(): Recent[] {
  try {
    return v.parse(recentList, JSON.parse(recall("recent") ?? "[]"));
  } catch {
    return [];
  }
}

export function keepRecent(entry: string, title: string, draft: Draft): void {
  const others = recentDrafts().filter((recent) => recent.entry !== entry);
  const kept = [{ entry, title, time: Date.now(), draft: encodeDraft(draft) }, ...others];
  kept.splice(RECENT_KEPT);
  while (kept.length > 0 && !remember("recent", JSON.stringify(kept))) kept.pop();
}
