/** Tells an edit of the open function from its replacement by another. */

import { listing, openings } from "../state/document.ts";
import { example, scene } from "../state/scene.ts";
import { picked } from "./collection.ts";
import { openListing, openScene } from "./open.ts";

/** The start of a function in a dump, or of a snippet in a golden file. */
const HEADER = /\[generat(?:ed|ing) bytecode for function|^snippet: "|^\.function\b/gm;
/** No one function's listing is pasted by hand at this size without a header. */
const LARGE_PASTE = 200_000;

const headersIn = (text: string) => text.match(HEADER)?.length ?? 0;

/** Whether pasted text should open by itself, rather than go in at the caret. */
export function standsAlone(text: string): boolean {
  return text.length > LARGE_PASTE || text.search(HEADER) >= 0;
}

export function editListing(text: string): void {
  const before = listing.peek();
  if (text === before) return;
  if (headersIn(text) > Math.max(1, headersIn(before))) {
    const opened = openings.peek();
    openListing(text, "Pasted dump").catch(() => {
      // It is no dump after all, and the reader will say why at its line.
      if (openings.peek() === opened) listing.value = text;
    });
  } else if (hasCompanions() && replaces(text, before)) {
    openScene({ listing: text });
  } else {
    listing.value = text;
  }
}

/** Whether anything on the page would be untrue of another function. */
function hasCompanions(): boolean {
  const { source, comparison, notes, names, options } = scene.peek();
  const stated = notes.length + Object.keys(names).length + options.hints.length > 0;
  const origin = example.peek() ?? picked.peek();
  return Boolean(origin || source || comparison || stated) || options.osr !== undefined;
}

function replaces(text: string, before: string): boolean {
  const lines = new Set(text.split("\n"));
  const old = before.split("\n").filter((line) => line.trim());
  return old.length > 1 && old.filter((line) => lines.has(line)).length < old.length / 4;
}
