/** How a character's place moves when its text is edited. */

import { diffArrays } from "diff";
import type { Anchor } from "../../../../link/scene.ts";

/** In a list of edits, each counts in the text that those before it left. */
export interface Edit {
  from: number;
  to: number;
  insert: string;
}

type Point = Pick<Anchor, "at" | "cut">;

/** A shorter replacement is taken as it was made. */
const RETYPED = 8;
/** Texts further apart than this many lines, or words, count as wholly different. */
const MOST_DIFFERENCES = 300;
const PIECES = [/[^\n]*\n|[^\n]+/g, /[\w$]+|\s+|./gs];

/** Narrows a replacement of much by much, such as a paste over everything, to what it changed. */
export function narrow(edit: Edit, replaced: string, level = 0): Edit[] {
  const pieces = PIECES[level];
  if (!pieces || Math.min(replaced.length, edit.insert.length) < RETYPED) return [edit];
  const parts = diffArrays(replaced.match(pieces) ?? [], edit.insert.match(pieces) ?? [], {
    maxEditLength: MOST_DIFFERENCES,
  });
  if (!parts) return [edit];

  const edits: Edit[] = [];
  let [from, removed, insert] = [edit.from, "", ""];
  for (const part of [...parts, { added: false, removed: false, value: [] }]) {
    const text = part.value.join("");
    if (part.added) insert += text;
    else if (part.removed) removed += text;
    else {
      const hunk = { from, to: from + removed.length, insert };
      if (removed || insert) edits.push(...narrow(hunk, removed, level + 1));
      [from, removed, insert] = [from + insert.length + text.length, "", ""];
    }
  }
  return edits;
}

/**
 * A deleted character waits where it was, and remembers how far into the deletion it lay. Text put
 * in at that place counts that distance down, so that undoing or retyping brings it back.
 */
export function movePoint({ at, cut }: Point, { from, to, insert }: Edit): Point {
  const isDeleted = from <= at && (cut === undefined ? at < to : at <= to);
  if (!isDeleted) return { at: at < from ? at : at + insert.length - (to - from), cut };
  const depth = at - from + (cut ?? 0);
  return depth < insert.length
    ? { at: from + depth, cut: undefined }
    : { at: from + insert.length, cut: depth - insert.length };
}

export function movePosition(at: number, edits: readonly Edit[]): number {
  return edits.reduce<Point>(movePoint, { at }).at;
}

export function moveAnchor(anchor: Anchor, edits: readonly Edit[]): Anchor {
  let point: Point = anchor;
  let isLoose = anchor.cut !== undefined;
  for (const edit of edits) {
    isLoose ||= edit.from <= point.at && point.at < edit.to;
    const pasted = isLoose && anchor.quote ? edit.insert.indexOf(anchor.quote) : -1;
    const moved = movePoint(point, edit);
    // A line that was cut and pasted, unless this is the character coming back in its own place.
    const isElsewhere = pasted >= 0 && (moved.cut !== undefined || edit.from < edit.to);
    point = isElsewhere ? { at: edit.from + pasted + anchor.column, cut: undefined } : moved;
  }
  return { ...anchor, ...point };
}
