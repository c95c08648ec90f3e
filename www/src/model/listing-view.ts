/** What the engine reads in the bytecode pane's text, whether or not the passes have caught up. */

import { computed, signal } from "@preact/signals";
import type { ListingView } from "#engine";
import { callEngine } from "../engine/calls.ts";
import { perDoc } from "./context.ts";

/** The passes usually end within this time, and one frame then shows their result and the view. */
const PATIENCE_MS = 80;

type View = ListingView & { text: string };

export const listingViewOf = perDoc((doc) => {
  const { watch, bytecode, options, input, inspected, inputFailure, stale } = doc;
  /** `text` is the listing that the view describes, which may be a keystroke old. */
  const current = signal<View | undefined>(undefined);
  const early = signal<View | undefined>(undefined);
  const chosenVersion = computed(() => options.value.v8);
  watch(() => {
    if (input.value === "source") {
      const { listingView, listing: text = "" } = inspected.value ?? {};
      if (listingView) current.value = { ...listingView, text };
      return undefined;
    }
    const [text, abort] = [bytecode.value, new AbortController()];
    const show = (view: ListingView) => {
      if (!abort.signal.aborted) early.value = { ...view, text };
    };
    // The page reports an engine failure; the editor just goes without its drawings.
    callEngine("viewListing", [text, chosenVersion.value], abort.signal).then(show, () =>
      show({ diagnostics: [], function: undefined }),
    );
    return () => {
      abort.abort();
      early.value = undefined;
    };
  });
  watch(() => {
    const view = early.value;
    if (!view) return undefined;
    const show = () => {
      current.value = view;
    };
    if (!stale.value || inputFailure.value) return show();
    const timer = setTimeout(show, PATIENCE_MS);
    return () => clearTimeout(timer);
  });
  return current;
});
