/** Moves a document's annotations from one of its texts to the other, when that is edited. */

import { diffArrays } from "diff";
import type { InstructionRow } from "#engine";
import type { Scene } from "../../../../link/scene.ts";
import { MAX_NAME_LENGTH } from "../../../../link/schema.ts";
import { functionAround } from "../functions.ts";
import { Inspected } from "../inspected.ts";
import { openProgram, originOf } from "../program.ts";
import type { Drift } from "../results.ts";
import { inventoryOf, listingInventory } from "./inventory.ts";
import { type Inventory, Landmarks, NOWHERE } from "./landmarks.ts";

/** Stands for an offset in a row that the annotated function does not have. */
const ABSENT = -2;
const MOST_DIFFERENCES = 2000;

/** An anchor in one text means nothing in the other. */
function unmoored(scene: Scene): Scene {
  const { at, cut } = NOWHERE;
  return {
    ...scene,
    functionIndex: null,
    anchors: {},
    notes: scene.notes.map((it) => (it.adrift ? { ...it, adrift: { ...it.adrift, at, cut } } : it)),
    adrift: scene.adrift.map((it) => ({ ...it, anchor: { ...it.anchor, at, cut } })),
  };
}

/** The pane's text becomes the listing, and keeps the variables' names. */
export function turnToListing(scene: Scene, shown: Inspected | undefined): [Scene, Drift] {
  const named =
    shown?.summary.variables.map(({ register, name }) => [register, name] as const) ?? [];
  const turned: Scene = {
    ...unmoored(scene),
    input: "listing",
    listing: shown?.listing ?? "",
    names: {
      ...Object.fromEntries(named.filter(([, name]) => name.length <= MAX_NAME_LENGTH)),
      ...scene.names,
    },
    options: { ...scene.options, reads: "listing" },
  };
  if (!shown) return [turned, { edits: [] }];
  const { input, subject } = shown.instructions;
  const isOwn = (row: InstructionRow, index: number) => subject[index + 1]?.origin !== row.origin;
  const inventory = listingInventory(shown.listing, {
    input: subject.map((row, index) => ({
      ...row,
      offset: (isOwn(row, index) ? input[row.origin ?? -1]?.offset : undefined) ?? ABSENT,
    })),
    subject: subject.map((row, origin) => ({ ...row, origin })),
  });
  return [turned, { landmarks: new Landmarks(inventory), edits: [] }];
}

/** The source that came with a listing is compiled as it was, to see which instruction is which. */
export function turnToSource(scene: Scene, shown: Inspected | undefined): [Scene, Drift] {
  // A listing that comes with V8's optimized one is the optimizer's input.
  const isUnoptimized = scene.options.reads === "listing" && scene.comparison !== "";
  const turned: Scene = {
    ...unmoored(scene),
    input: "source",
    listing: "",
    comparison: "",
    sourceStart: 0,
    options: {
      ...scene.options,
      v8: scene.options.v8 ?? shown?.summary.version,
      reads: isUnoptimized ? "unoptimized" : "optimized",
    },
  };
  const nothing = { text: "", input: [], subject: [], variables: [], start: ABSENT };
  const earlier = shown && matchWithSource(shown, turned, scene.sourceStart).catch(() => nothing);
  return [turned, { earlier, edits: [] }];
}

/** The source's inventory, under the listing's offsets. */
async function matchWithSource(listed: Inspected, scene: Scene, shift: number): Promise<Inventory> {
  const program = await openProgram(originOf(scene));
  const positions = listed.instructions.input.flatMap(({ position }) => position ?? []);
  const { index = 0 } = functionAround(program.functions, (positions[0] ?? 0) - shift) ?? {};
  const { mode, reads } = scene.options;
  const options = { mode, reads, hints: [] };
  const compiled = await Inspected.open(program, { index, options, passes: [] });
  const [inventory, { input, subject }] = [inventoryOf(compiled), compiled.instructions];
  const inputOffsets = align(input, listed.instructions.input);
  const subjectOffsets = align(subject, listed.instructions.subject);
  return {
    ...inventory,
    input: inventory.input.map((it, row) => ({ ...it, offset: inputOffsets[row] ?? ABSENT })),
    subject: subject.map((it, row) => ({ ...it, offset: subjectOffsets[row] ?? ABSENT })),
  };
}

/** For each of our rows, the offset of the same instruction among theirs. */
function align(ours: InstructionRow[], theirs: InstructionRow[]): (number | undefined)[] {
  const opcodes = (rows: InstructionRow[]) => rows.map(({ opcode }) => opcode);
  const parts = diffArrays(opcodes(ours), opcodes(theirs), { maxEditLength: MOST_DIFFERENCES });
  let next = 0;
  return (parts ?? []).flatMap(({ value, added, removed }) => {
    if (removed) return value.map(() => undefined);
    next += value.length;
    return added ? [] : theirs.slice(next - value.length, next).map(({ offset }) => offset);
  });
}
