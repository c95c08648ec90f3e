/** Keeps the inferred names in step with the listing and its JavaScript. */

import { effect } from "@preact/signals";
import { inferredNames, source, sourceError, sourceStart } from "../../state/index.ts";
import { listingView } from "../listing-view.ts";
import { inferVariables, type Variable } from "./infer.ts";
import { occurrences } from "./occurrences.ts";

/** Parsing runs on the page's thread, so a longer script gets no names. */
const LONGEST_PARSE = 600_000;
/** Longer than the pause before a compile, so that new text is not read with old positions. */
const TYPING_PAUSE_MS = 600;

function publish(variables: Variable[]): void {
  inferredNames.value = Object.fromEntries(variables.map(({ register, name }) => [register, name]));
  occurrences.value = variables.flatMap(({ register, name, uses }) =>
    uses.map((from) => ({ register, from, to: from + name.length })),
  );
}

function infer(): void {
  const listing = listingView.peek()?.function;
  // Half-typed text on either side keeps the last names, as the views keep the last result.
  if (!listing || sourceError.peek()) return;
  const text = source.peek();
  publish(text.length > LONGEST_PARSE ? [] : inferVariables(listing, text, sourceStart.peek()));
}

export function followNames(): () => void {
  const stops = [
    source.subscribe(() => {
      occurrences.value = [];
    }),
    listingView.subscribe(infer),
    effect(() => {
      const timer = source.value ? setTimeout(infer, TYPING_PAUSE_MS) : undefined;
      return () => clearTimeout(timer);
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    publish([]);
  };
}
