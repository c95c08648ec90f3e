/** The counts in the editors' margins. */

import type { Doc, Pane, Tallies } from "../../model/index.ts";
import { countsOf } from "../model/counts.ts";
import { movesOf } from "../model/moves.ts";

export function talliesOf(doc: Doc, pane: Pane): Tallies | undefined {
  const lines = countsOf(doc).value?.[pane];
  if (!lines?.size || doc.stale.value) return undefined;
  return {
    lines,
    describe: (count) =>
      count === 0
        ? "This line never ran."
        : `This line ran ${times(count)}. Click for the next time, or with Shift the previous.`,
    choose(line, backwards) {
      const { place } = lines.get(line) ?? {};
      if (place) movesOf(doc).goToVisit(place, !backwards);
    },
  };
}

export function times(count: number): string {
  return count === 1 ? "once" : `${count.toLocaleString("en")} times`;
}
