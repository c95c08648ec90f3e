import { type Example, encodeLink } from "../../../link/codec.ts";
import { excerptOf } from "../../../link/excerpt.ts";
import type { Scene } from "../../../link/scene.ts";
import { callEngine } from "../engine/calls.ts";

/** Drops addresses and raw bytes. It remembers the last text, since stepping does not change it. */
function compactor(): (text: string) => Promise<string> {
  let last = { text: "", compact: Promise.resolve("") };
  return (text) => {
    // A link to a text that crashes the engine is the best bug report, so it keeps the text.
    if (text !== last.text) {
      last = { text, compact: callEngine("compactListing", [text]).catch(() => text) };
    }
    return last.compact;
  };
}

const [compactListing, compactComparison] = [compactor(), compactor()];

export async function fragmentOf(scene: Scene, example: Example | undefined): Promise<string> {
  if (example?.scene.listing === scene.listing) return encodeLink(scene, example);
  return encodeLink({
    ...scene,
    ...excerptOf(scene),
    listing: await compactListing(scene.listing),
    comparison: await compactComparison(scene.comparison),
  });
}
