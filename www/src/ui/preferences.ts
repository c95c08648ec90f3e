/** Settings that belong to the browser, and never to a link. */

const PREFIX = "borescope.1.";

/** Storage can be denied, as in a sandboxed frame; the page then runs on its defaults. */
export function recall(key: string): string | null {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** Whether it was stored. */
export function remember(key: string, value: string): boolean {
  try {
    localStorage.setItem(PREFIX + key, value);
    return true;
  } catch {
    return false;
  }
}
