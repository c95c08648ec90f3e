/** Brings the page's signals into an editor's state, where decorations can depend on them. */

import { type EditorState, StateEffect, StateField, type Transaction } from "@codemirror/state";
import type { Doc } from "../../model/index.ts";
import { owner } from "./basics.ts";
import type { Follower } from "./follow.ts";

export interface Snapshot<T> {
  field: StateField<T>;
  follower: Follower;
}

/**
 * `read` returns undefined to keep the last value. `map` adjusts that value to an edit, for the
 * time until a new one is read.
 */
export function snapshot<T>(
  initial: T,
  read: (doc: Doc, state: EditorState) => T | undefined,
  map: (value: T, edit: Transaction) => T = (value) => value,
): Snapshot<T> {
  const replace = StateEffect.define<T>();
  const field = StateField.define<T>({
    create: () => initial,
    update: (value, transaction) =>
      transaction.effects.reduce(
        (last, change) => (change.is(replace) ? change.value : last),
        transaction.docChanged ? map(value, transaction) : value,
      ),
  });
  const follower: Follower = (state) => {
    const value = read(state.facet(owner), state);
    const isNew = value !== undefined && value !== state.field(field);
    return isNew ? { effects: replace.of(value) } : undefined;
  };
  return { field, follower };
}
