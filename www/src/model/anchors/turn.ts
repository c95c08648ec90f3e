/** Moves a document's annotations from one of its texts to the other, when that is edited. */

import type { Scene } from "../../../../link/scene.ts";
import type { Inspected } from "../inspected.ts";
import type { Drift } from "../results.ts";
import { listingInventory, sourceInventory } from "./inventory.ts";
import { Landmarks } from "./landmarks.ts";

/** An anchor in one text means nothing in the other. */
function unmoored(scene: Scene): Scene {
  const nowhere = { at: 0, cut: 2 ** 30 };
  return {
    ...scene,
    anchors: {},
    notes: scene.notes.map((it) =>
      it.adrift ? { ...it, adrift: { ...it.adrift, ...nowhere } } : it,
    ),
    adrift: scene.adrift.map((it) => ({ ...it, anchor: { ...it.anchor, ...nowhere } })),
  };
}

/** The listing's source positions say where each instruction is in the source that came with it. */
export function turnToSource(scene: Scene, shown: Inspected | undefined): [Scene, Drift] {
  const turned: Scene = {
    ...unmoored(scene),
    input: "source",
    listing: "",
    comparison: "",
    sourceStart: 0,
    functionIndex: null,
    options: { ...scene.options, v8: scene.options.v8 ?? shown?.summary.version },
  };
  const inventory = shown && sourceInventory(shown, scene.source, scene.sourceStart);
  return [turned, { landmarks: inventory && new Landmarks(inventory), edits: [] }];
}

/** The pane's text becomes the listing, and keeps the variables' names. */
export function turnToListing(scene: Scene, shown: Inspected | undefined): [Scene, Drift] {
  const named = shown?.variables.map(({ register, name }) => [register, name]) ?? [];
  const turned: Scene = {
    ...unmoored(scene),
    input: "listing",
    functionIndex: null,
    listing: shown?.listing ?? "",
    names: { ...Object.fromEntries(named), ...scene.names },
  };
  return [turned, { landmarks: shown && new Landmarks(listingInventory(shown)), edits: [] }];
}
