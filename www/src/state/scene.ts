/** The page's signals as one value, and back. */

import { batch, computed, signal } from "@preact/signals";
import type { Example } from "../../../link/codec.ts";
import type { Scene } from "../../../link/scene.ts";
import { currentPlace, position, tab } from "./cursor.ts";
import * as doc from "./document.ts";
import { selectedNodeKey } from "./follow.ts";
import { selection } from "./marks.ts";
import { givenNames } from "./names.ts";

/** The example that the scene started as. */
export const example = signal<Example | undefined>(undefined);

const place = computed(() => {
  const at = position.value;
  if (at === "end") return null;
  return "pass" in at && at.pass === tab.value ? at : (currentPlace.value ?? null);
});

export const scene = computed<Scene>(() => ({
  listing: doc.listing.value,
  source: doc.source.value,
  sourceStart: doc.sourceStart.value,
  comparison: doc.comparison.value,
  options: doc.options.value,
  tab: tab.value,
  place: place.value,
  selection: { register: selection.value.register, node: selectedNodeKey.value },
  names: givenNames.value,
  notes: doc.notes.value,
  graphView: doc.graphView.value,
  loopArguments: doc.loopArguments.value,
  loopValue: doc.loopValue.value,
}));

export function showScene(shown: Scene, from?: Example): void {
  const { register, node } = shown.selection;
  batch(() => {
    example.value = from;
    doc.listing.value = shown.listing;
    doc.source.value = shown.source;
    doc.sourceStart.value = shown.sourceStart;
    doc.comparison.value = shown.comparison;
    doc.options.value = shown.options;
    doc.notes.value = shown.notes;
    doc.graphView.value = shown.graphView;
    doc.loopArguments.value = shown.loopArguments;
    doc.loopValue.value = shown.loopValue;
    doc.openings.value += 1;
    tab.value = shown.tab;
    position.value = shown.place ?? "end";
    selection.value = register === undefined ? {} : { register };
    givenNames.value = shown.names;
  });
  // After the batch, where clearing the selection clears the key.
  selectedNodeKey.value = node;
}
