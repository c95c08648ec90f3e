import { encodeLink } from "../../../../link/codec.ts";
import { excerptOf } from "../../../../link/excerpt.ts";
import { callEngine } from "../../engine/index.ts";
import { turnToListing } from "../../model/anchors/turn.ts";
import type { Doc, Scene } from "../../model/index.ts";

/** Firefox takes no address over 1 MiB, the least among browsers. */
const LONGEST_FRAGMENT = 1_000_000;
/** A link to a longer script holds the one function's bytecode. */
const LONGEST_SOURCE = 1_000_000;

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

export function holdsWholeText({ input, source }: Scene): boolean {
  return input === "listing" || source.length <= LONGEST_SOURCE;
}

/** With `alone`, a script's function goes as a listing, with only its own lines of the source. */
export async function fragmentOf(doc: Doc, alone = false): Promise<string> {
  let scene = doc.scene.peek();
  if (scene.input === "source" && (alone || !holdsWholeText(scene))) {
    if (doc.stale.peek()) throw new Error("the script is too long for one, and has no result yet");
    [scene] = turnToListing(scene, doc.inspected.peek());
  }
  // The open tab's step has a field of its own, and a file's name is nobody else's business.
  const { [scene.tab]: _, ...steps } = scene.steps;
  const fragment = await encodeLink(
    { ...(await compacted(scene, doc)), steps, title: "" },
    doc.example,
  );
  if (fragment.length <= LONGEST_FRAGMENT) return fragment;
  throw new Error("it would be longer than some browsers allow");
}

async function compacted(scene: Scene, { example }: Doc): Promise<Scene> {
  if (scene.input === "source" || example?.scene.listing === scene.listing) return scene;
  // Anchors count in the text as it was typed.
  const isAnchored =
    Object.keys(scene.anchors).length + scene.adrift.length > 0 ||
    scene.notes.some(({ adrift }) => adrift);
  return {
    ...scene,
    ...excerptOf(scene),
    functionIndex: null,
    listing: isAnchored ? scene.listing : await compactListing(scene.listing),
    comparison: await compactComparison(scene.comparison),
  };
}
