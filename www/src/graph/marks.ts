/** A second graph in one document, such as a phase of V8's, numbers its nodes in its own way. */

import type { Doc } from "../model/index.ts";
import { createMarks } from "../model/marks.ts";

const owners = new WeakMap<Doc, Doc>();

/**
 * The same document with a selection, a hover and so a camera of its own. Provide it to the drawing
 * and its controls, and they work on that graph.
 */
export function withOwnMarks(doc: Doc): Doc {
  const marked = { ...doc, ...createMarks({}), nameOf: () => undefined };
  owners.set(marked, doc);
  return marked;
}

export function ownerOf(doc: Doc): Doc {
  return owners.get(doc) ?? doc;
}
