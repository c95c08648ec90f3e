/** What the browser keeps of a page: like a link, but with the text exactly as it was typed. */

import * as v from "valibot";
import type { Scene } from "./scene.ts";
import { parseChanges } from "./schema.ts";

export interface Draft {
  /** The scene is this example, or the blank scene, with `changes`. */
  example?: string | undefined;
  changes: Partial<Scene>;
  /** The stored dump that the function was picked from. */
  picked?: { dump: string; index: number } | undefined;
}

const stored = v.object({
  v: v.literal(1),
  example: v.optional(v.string()),
  changes: v.unknown(),
  picked: v.optional(v.object({ dump: v.string(), index: v.number() })),
});

export function encodeDraft(draft: Draft): string {
  return JSON.stringify({ v: 1, ...draft });
}

export function decodeDraft(text: string): Draft | undefined {
  try {
    const { example, changes, picked } = v.parse(stored, JSON.parse(text));
    return { example, changes: parseChanges(changes), picked };
  } catch {
    return undefined;
  }
}
