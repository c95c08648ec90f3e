/** Keeps an editor in step with the page's signals. */

import type { EditorState, Transaction, TransactionSpec } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { effect } from "@preact/signals";
import { scheduleDrawing } from "../drawing.ts";

/** Says what must change in the editor, if anything. It is asked again when a signal that it read changes. */
export type Follower = (state: EditorState, view: EditorView) => TransactionSpec | undefined;

/**
 * Followers whose signals change together make one update, since each update draws the lines in view
 * again and makes the browser lay out the page. Each sees the state that those before it leave.
 */
export function follow(view: EditorView, followers: Follower[]): () => void {
  const due = new Set(followers);
  const stops = new Map<Follower, () => void>();

  const ask = (follower: Follower, state: EditorState) => {
    let [spec, isAsked] = [undefined as TransactionSpec | undefined, false];
    stops.get(follower)?.();
    const stop = effect(() => {
      if (isAsked) return schedule(follower);
      isAsked = true;
      spec = follower(state, view);
    });
    stops.set(follower, stop);
    return spec;
  };

  const schedule = (follower: Follower) => {
    // The second wait lets the other views render first, so that one layout serves them all.
    if (due.size === 0) scheduleDrawing(() => queueMicrotask(catchUp));
    due.add(follower);
  };

  const catchUp = () => {
    const transactions: Transaction[] = [];
    const { from } = view.viewport;
    for (const follower of followers.filter((it) => due.delete(it))) {
      const state = transactions.at(-1)?.state ?? view.state;
      const spec = ask(follower, state);
      if (spec) transactions.push(state.update(spec));
    }
    if (transactions.length === 0) return;
    view.dispatch(transactions);
    // Asking for a height makes CodeMirror scroll now. In its own time, that would take a second frame.
    if (view.viewport.from !== from) view.lineBlockAtHeight(0);
  };

  catchUp();
  return () => {
    due.clear();
    for (const stop of stops.values()) stop();
  };
}
