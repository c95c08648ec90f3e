/** Asks the views' questions about the cursor before they draw, so that a move takes one frame. */

import { untracked } from "@preact/signals";
import { sameData } from "../../../link/schema.ts";
import { drawAfter } from "../ui/drawing.ts";
import type { Doc } from "./doc.ts";
import type { Inspected } from "./inspected.ts";
import type { Position } from "./timeline.ts";

/** A slider that is being dragged moves on sooner than this, and has no use for its neighbours. */
const REST_MS = 60;

export function askAhead(doc: Doc): void {
  const ask = async (at: Position | "end", abort: AbortSignal) => {
    const shown = doc.inspected.peek();
    if (shown) await askStanding(doc, shown, at, abort);
  };

  // After a jump, the views that need no answer wait for those that do.
  doc.watch(() => {
    const [at, abort] = [doc.position.value, new AbortController()];
    drawAfter(untracked(() => ask(at, abort.signal)));
    return () => abort.abort();
  });

  let expected: Position[] = [];
  doc.watch(() => {
    const [neighbours, abort] = [doc.neighbours.value, new AbortController()];
    const isStepping = expected.some((it) => sameData(it, doc.position.peek()));
    expected = neighbours;
    const askAround = () => {
      if (!abort.signal.aborted) for (const at of neighbours) void ask(at, abort.signal);
    };
    requestAnimationFrame(() => setTimeout(askAround, isStepping ? 0 : REST_MS));
    return () => abort.abort();
  });
}

/** Asks `of` what every view on screen wants to know with the cursor at `at`. */
export function askStanding(doc: Doc, of: Inspected, at: Position | "end", abort: AbortSignal) {
  return Promise.all([...doc.standingQuestions].map((prepare) => prepare(of, abort, at)));
}
