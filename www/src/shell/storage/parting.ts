/**
 * Copies of work that the database has not yet confirmed. A browser drops a closing page's writes to
 * the database if they have to wait, while `localStorage` takes them at once.
 */

import * as v from "valibot";

const PREFIX = "borescope.parting.";

const copySchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    work: v.object({
      /** The history entry that it belongs to. */
      entry: v.string(),
      title: v.string(),
      /** Some of its text, to tell it from others of its name. */
      excerpt: v.exactOptional(v.string()),
      time: v.number(),
      own: v.boolean(),
    }),
    draft: v.string(),
  }),
);

export type Copy = v.InferOutput<typeof copySchema>;

/** Returns what drops the copy. Where there is no room for it, the database is the only hope. */
export function leaveCopy(copy: Copy): () => void {
  const [key, text] = [PREFIX + copy.work.entry, JSON.stringify(copy)];
  try {
    localStorage.setItem(key, text);
    return () => drop(key, text);
  } catch {
    return () => {};
  }
}

/** Each copy is dropped once `store` has taken it. */
export async function handOverCopies(store: (copy: Copy) => Promise<void>): Promise<void> {
  for (const key of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) {
    const text = localStorage.getItem(key);
    const copy = v.safeParse(copySchema, text);
    if (!copy.success) continue;
    await store(copy.output);
    drop(key, text);
  }
}

/** Unless a later one has taken its place. */
function drop(key: string, text: string | null): void {
  if (localStorage.getItem(key) === text) localStorage.removeItem(key);
}
