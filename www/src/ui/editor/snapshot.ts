/** Brings the page's signals into an editor's state, where decorations can depend on them. */

import { StateEffect, StateField, type Transaction } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { effect, untracked } from "@preact/signals";
import type { Doc } from "../../model/index.ts";
import { owner } from "./basics.ts";

export interface Snapshot<T> {
  field: StateField<T>;
  /** Keeps the field current until the returned function is called. */
  follow(view: EditorView): () => void;
}

/**
 * `read` returns undefined to keep the last value. `map` adjusts that value to an edit, for the
 * time until a new one is read.
 */
export function snapshot<T>(
  initial: T,
  read: (doc: Doc, view: EditorView) => T | undefined,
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
  const follow = (view: EditorView) =>
    effect(() => {
      const value = read(view.state.facet(owner), view);
      if (value !== undefined) untracked(() => view.dispatch({ effects: replace.of(value) }));
    });
  return { field, follow };
}
