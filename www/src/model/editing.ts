/** Edits of a document's texts. The one that was edited last is the input. */

import { batch, signal } from "@preact/signals";
import type { Scene } from "../../../link/scene.ts";
import { moveAnchors, pin } from "./anchors/carry.ts";
import type { Edit } from "./anchors/edits.ts";
import { turnToListing, turnToSource } from "./anchors/turn.ts";
import type { Cursor } from "./cursor.ts";
import type { Fields } from "./fields.ts";
import { functionAtCaret } from "./functions.ts";
import { spaceOf } from "./registry.ts";
import type { Results } from "./results.ts";

/** Both count from 1. */
export interface LineAndColumn {
  line: number;
  column: number;
}

export type Editing = ReturnType<typeof createEditing>;

export function createEditing(
  fields: Fields,
  { inspected, drift, stale }: Results,
  { position, asPlace }: Cursor,
) {
  const { content, update, own } = fields;
  /** Goes up just before the input turns from one text to the other, which drops the first's edits. */
  const turns = signal(0);
  /** What gives the focus to each editor that is on screen. */
  const editors: { [I in Scene["input"]]?: (caret?: LineAndColumn) => void } = {};

  const turnTo = (input: Scene["input"]) => {
    turns.value += 1;
    const turn = input === "source" ? turnToSource : turnToListing;
    return turn(content.peek(), inspected.peek());
  };

  return {
    turns,
    editors,
    /** In the editor of the text that the bytecode comes from. */
    focus(caret?: LineAndColumn): void {
      editors[content.peek().input]?.(caret);
    },
    edit(input: Scene["input"], text: string, edits: Edit[], caret?: number): void {
      const [before, was] =
        input === content.peek().input ? [content.peek(), drift.peek()] : turnTo(input);
      const pinned = was.landmarks ? pin(before, was.landmarks, spaceOf) : before;
      batch(() => {
        own.value = true;
        const at = position.peek();
        if (at !== "end") position.value = asPlace(at) ?? at;
        update({ ...moveAnchors(pinned, edits), [input]: text });
        const landmarks = was.landmarks?.after(edits);
        drift.value = { ...was, landmarks, edits: [...was.edits, ...edits], caret };
      });
    },
    /** Shows the function at a place in the source. */
    followCaret(caret: number): void {
      const shown = inspected.peek();
      if (content.peek().input !== "source" || !shown) return;
      if (stale.peek()) drift.value = { ...drift.peek(), caret };
      else {
        const { functions, origin } = shown.program;
        const found = functionAtCaret(functions, origin.text, caret, functions[shown.index]?.start);
        if (found) update({ functionIndex: found.index });
      }
    },
    showFunction(index: number): void {
      batch(() => {
        drift.value = { ...drift.peek(), caret: undefined };
        update({ functionIndex: index });
      });
    },
  };
}
