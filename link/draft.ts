/** What the browser keeps of a page: like a link, but with the text exactly as it was typed. */

import * as v from "valibot";
import type { Scene } from "./scene.ts";
import { parseChanges } from "./schema.ts";

export interface Draft {
  /** The scene is this example, or the blank scene, with `changes`. */
  example?: string | undefined;
  changes: Partial<Scene>;
  /** The user wrote or changed it, so that it may be the only copy. */
  own: boolean;
  /** The keys of its attachments in the browser's store, by what each is attached as. */
  files: Record<string, string>;
}

const common = { example: v.optional(v.string()), changes: v.unknown() };
const stored = v.variant("v", [
  v.object({
    v: v.literal(1),
    ...common,
    picked: v.optional(v.object({ dump: v.string(), index: v.number() })),
  }),
  v.object({
    v: v.literal(2),
    ...common,
    own: v.boolean(),
    files: v.record(v.string(), v.string()),
  }),
]);

export function encodeDraft(draft: Draft): string {
  return JSON.stringify({ v: 2, ...draft });
}

export function decodeDraft(text: string): Draft | undefined {
  try {
    const draft = v.parse(stored, JSON.parse(text));
    const [example, changes] = [draft.example, parseChanges(draft.changes)];
    if (draft.v === 2) return { example, changes, own: draft.own, files: draft.files };
    // Version 1 did not record who wrote the text, so it counts as the user's.
    const own = Boolean(changes.listing || changes.source || changes.notes);
    if (!draft.picked) return { example, changes, own, files: {} };
    const { dump, index } = draft.picked;
    return { example, changes: { ...changes, functionIndex: index }, own, files: { dump } };
  } catch {
    return undefined;
  }
}
