/** Makes one function the document's result, and renumbers all that named things in the last one. */

import { batch } from "@preact/signals";
import type { InspectionOptions } from "#engine";
import type { Scene } from "../../../link/scene.ts";
import { sameData } from "../../../link/schema.ts";
import { askStanding } from "./ahead.ts";
import { carry, pin, renumbering } from "./anchors/carry.ts";
import type { Edit } from "./anchors/edits.ts";
import { inventoryOf } from "./anchors/inventory.ts";
import { Landmarks } from "./anchors/landmarks.ts";
import type { Doc } from "./doc.ts";
import { Inspected } from "./inspected.ts";
import type { Choice, Program } from "./program.ts";
import { features, type PassSteps, spaceOf } from "./registry.ts";

/** `edits` lead from the program's text to the document's. */
export async function show(
  doc: Doc,
  program: Program,
  index: number,
  edits: Edit[],
  abort: AbortSignal,
) {
  const open = (scene: Scene) => Inspected.open(program, choiceOf(doc, index, scene), abort);
  let next = await open(doc.content.peek());
  const [from, to] = [doc.drift.peek().landmarks, new Landmarks(inventoryOf(next), edits)];
  const carried = () => {
    const scene = doc.content.peek();
    return carry(from ? pin(scene, from, spaceOf) : scene, to, spaceOf);
  };
  // The bytecode does not depend on the options that name its offsets, but the graph does.
  if (!sameData(optionsOf(doc, carried()), next.options)) next = await open(carried());

  const moved = renumbering(from ?? to, to, spaceOf);
  const key = doc.selectedNodeKey.peek();
  const node = key && moved.nodeKey(key);
  const movedPosition = () => {
    const at = doc.position.peek();
    if (at === "end" || !from) return at;
    // A line of a listing was chosen since its last edit, and so already counts in the new text.
    const keepsLines =
      program.origin.input === "listing" || next.listing === doc.inspected.peek()?.listing;
    if ("line" in at && keepsLines) return at;
    const place = doc.asPlace(at);
    return (place && moved.place(place)) ?? (index === doc.inspected.peek()?.index ? at : "end");
  };

  await runPasses(doc, next, abort);
  const [found] = await Promise.all([
    node ? next.ask("findNode", [node], abort) : undefined,
    askStanding(doc, next, movedPosition(), abort),
  ]);
  if (abort.aborted) return;

  const [{ register }, chosen] = [doc.selection.peek(), doc.loopValue.peek()];
  const kept = register && moved.register(register);
  const [offset, holder] = chosen
    ? [moved.offset(chosen.offset), moved.register(chosen.register)]
    : [];
  batch(() => {
    doc.position.value = movedPosition();
    doc.update({
      ...carried(),
      ...(program.origin.input === "source" && { functionIndex: index }),
      loopValue: offset === undefined || !holder ? null : { offset, register: holder },
    });
    doc.inspected.value = next;
    doc.drift.value = {
      landmarks: to,
      edits,
      caret: edits.length > 0 ? doc.drift.peek().caret : undefined,
    };
    if (edits.length === 0) doc.inputFailure.value = undefined;
    doc.hover.value = {};
    doc.selection.value = {
      ...(kept && { register: kept }),
      ...(found?.value !== undefined && { node: found.value }),
    };
  });
}

export function runPasses(doc: Doc, inspected: Inspected, abort: AbortSignal): Promise<unknown> {
  return Promise.all(passesInUse(doc).map((steps) => inspected.record(steps, abort)));
}

export function choiceOf(doc: Doc, index: number, scene: Scene): Choice<InspectionOptions> {
  const passes = passesInUse(doc).map(({ pass }) => pass);
  return { index, options: optionsOf(doc, scene), passes };
}

function passesInUse(doc: Doc): PassSteps[] {
  const at = doc.position.peek();
  const inUse = [doc.tab.peek(), at !== "end" && "pass" in at && at.pass];
  return doc.tabs
    .peek()
    .flatMap(({ id, steps }) =>
      "pass" in steps && (!steps.onDemand || inUse.includes(id)) ? steps : [],
    );
}

/** What the engine is given. For source, the optimizer's mode always counts. */
export function optionsOf(doc: Doc, { input, options, names }: Scene): InspectionOptions {
  const reads = input === "source" && options.reads === "listing" ? "optimized" : options.reads;
  const added = features.map((feature) => feature.options?.(doc));
  return Object.assign({ ...options, reads, names }, ...added);
}
