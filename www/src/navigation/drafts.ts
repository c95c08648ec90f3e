/**
 * Where drafts are kept. Each history entry has one in the tab's storage, for reload and Back. The
 * last few with the user's own text also outlive the tab, and the Open dialog lists them.
 */

import * as v from "valibot";
import { type Draft, decodeDraft, encodeDraft } from "../link/draft.ts";
import { recall, remember } from "../state/preferences.ts";

const PREFIX = "borescope.draft.";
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
