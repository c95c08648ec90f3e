/** Asks the views' questions about the cursor before they draw, so that a move takes one frame. */

import { untracked } from "@preact/signals";
import { sameData } from "../../../link/schema.ts";
import { drawAfter } from "../ui/drawing.ts";
import type { Doc } from "./doc.ts";
import type { Position } from "./timeline.ts";

/** A slider that is being dragged moves on sooner than this, and has no use for its neighbours. */
const REST_MS = 60;

export function askAhead(doc: Doc): void {
  // After a jump, the views that need no answer wait for those that do.
  doc.watch(() => {
    const [at, abort] = [doc.position.value, new AbortController()];
    drawAfter(untracked(() => ask(doc, at, abort.signal)));
    return () => abort.abort();
  });

  let expected: Position[] = [];
  doc.watch(() => {
    const [neighbours, abort] = [doc.neighbours.value, new AbortController()];
    const isStepping = expected.some((it) => sameData(it, doc.position.peek()));
    expected = neighbours;
    const askAround = () => {
      if (!abort.signal.aborted) for (const at of neighbours) void ask(doc, at, abort.signal);
    };
    requestAnimationFrame(() => setTimeout(askAround, isStepping ? 0 : REST_MS));
    return () => abort.abort();
  });
}

function ask({ inspected, standingQuestions }: Doc, at: Position | "end", abort: AbortSignal) {
  const shown = inspected.peek();
  return Promise.all(shown ? [...standingQuestions].map((it) => it(shown, abort, at)) : []);
}
