/** What the engine reads in the bytecode pane's text, whether or not the passes have caught up. */

import { computed, signal } from "@preact/signals";
import type { ListingView } from "#engine";
import { callEngine } from "../engine/calls.ts";
import { perDoc } from "./context.ts";

export const listingViewOf = perDoc(({ watch, bytecode, options, input, inspected }) => {
  /** `text` is the listing that the view describes, which may be a keystroke old. */
  const current = signal<(ListingView & { text: string }) | undefined>(undefined);
  const chosenVersion = computed(() => options.value.v8);
  watch(() => {
    if (input.value === "source") {
      const { listingView, listing: text = "" } = inspected.value ?? {};
      if (listingView) current.value = { ...listingView, text };
      return undefined;
    }
    const [text, abort] = [bytecode.value, new AbortController()];
    const show = (view: ListingView) => {
      if (!abort.signal.aborted) current.value = { ...view, text };
    };
    // The page reports an engine failure; the editor just goes without its drawings.
    callEngine("viewListing", [text, chosenVersion.value], abort.signal).then(show, () =>
      show({ diagnostics: [], function: undefined }),
    );
    return () => abort.abort();
  });
  return current;
});
