/** The tab's own storage: a draft for each history entry, written at once, for reload and Back. */

import { decodeDraft } from "../../../../link/draft.ts";

const PREFIX = "borescope.draft.";
const LAST_ENTRY = "borescope.last-entry";
/** Browsers allow about five million characters in all. */
const LARGEST_DRAFT = 2_000_000;

export function loadFromTab(entry: string): string | undefined {
  try {
    return sessionStorage.getItem(PREFIX + entry) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Whether it was stored. When the storage is full, drafts that were only viewed make room. */
export function saveInTab(entry: string, draft: string): boolean {
  try {
    // An outdated draft must not win over the database's, should this one not fit.
    sessionStorage.removeItem(PREFIX + entry);
    if (draft.length > LARGEST_DRAFT) return false;
    if (tryToStore(PREFIX + entry, draft)) return true;
    const oldestFirst = Object.keys(sessionStorage)
      .filter((key) => key.startsWith(PREFIX))
      .sort();
    for (const key of oldestFirst) {
      if (decodeDraft(sessionStorage.getItem(key) ?? "")?.own) continue;
      sessionStorage.removeItem(key);
      if (tryToStore(PREFIX + entry, draft)) return true;
    }
    return false;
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

const claims = new Map<string, Promise<boolean>>();

/** Whether no other tab writes to the entry. A duplicated tab starts with its original's history. */
export function claimEntry(entry: string): Promise<boolean> {
  const claim =
    claims.get(entry) ??
    new Promise<boolean>((resolve, reject) => {
      const holdForever = (lock: Lock | null) => {
        resolve(lock !== null);
        return lock && new Promise(() => {});
      };
      navigator.locks.request(PREFIX + entry, { ifAvailable: true }, holdForever).catch(reject);
      // There are no locks over plain HTTP, nor in a sandboxed frame.
    }).catch(() => true);
  claims.set(entry, claim);
  return claim;
}

function tryToStore(key: string, text: string): boolean {
  try {
    sessionStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}
