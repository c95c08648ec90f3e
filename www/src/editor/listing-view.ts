/** What the engine reads in the editor's text, whether or not the passes have caught up. */

import { computed, effect, signal } from "@preact/signals";
import type { ListingView } from "#engine";
import { callEngine, listing, options } from "../state/index.ts";

/** `text` is the listing that the view describes, which may be a keystroke old. */
export const listingView = signal<(ListingView & { text: string }) | undefined>(undefined);

/** Addresses, raw bytes and source positions are shown rather than hidden. */
export const showsRaw = signal(false);

const chosenVersion = computed(() => options.value.v8);

export function followListing(): () => void {
  return effect(() => {
    const text = listing.value;
    const abort = new AbortController();
    const show = (view: ListingView) => {
      if (!abort.signal.aborted) listingView.value = { ...view, text };
    };
    // The page reports an engine failure; the editor just goes without its drawings.
    callEngine("viewListing", [text, chosenVersion.value], abort.signal).then(show, () =>
      show({ diagnostics: [], function: undefined }),
    );
    return () => abort.abort();
  });
}
