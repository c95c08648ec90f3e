/** A lesson's scene: bytecode from a real Node, and notes pinned by running the engine on it. */

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { compactListing, Dump, Inspection, initSync, viewListing } from "#engine";
import { BLANK_SCENE, type Note, type Scene } from "../../link/scene.ts";
import { placeOfStep } from "../../www/src/model/timeline.ts";
import { inferVariables } from "../../www/src/source/names/infer.ts";
import type { Lesson, Remark } from "./lesson.ts";
import { outputOf } from "./node.ts";

const SOURCES = "www/examples/sources";
/** Node's own `-` may compile its input twice. */
const RUN_INPUT = "vm.runInThisContext(fs.readFileSync(0, 'utf8'))";

initSync({ module: readFileSync(new URL("borescope_bg.wasm", import.meta.resolve("#engine"))) });

export function sceneOf(lesson: Lesson, node: string): Scene {
  const scene = { ...BLANK_SCENE, ...textsOf(lesson, node), ...lesson.scene };
  const notes = pinNotes(lesson, scene);
  const place = notes[0]?.place ?? null;
  return { ...scene, notes, place, tab: place?.pass ?? scene.tab };
}

export function pinNotes(lesson: Lesson, scene: Scene): Note[] {
  const inspection = Inspection.open(scene.listing, scene.options);
  const pin = ({ pass, offset, says, text }: Remark): Note => {
    const timeline = inspection[`${pass}Timeline`]();
    const steps = [...timeline.offsets.keys()].filter((at) => timeline.offsets[at] === offset);
    const sentences = steps.map((step) => inspection[`${pass}Step`](step).sentence);
    const step = steps[sentences.findIndex((sentence) => says.test(sentence))];
    if (step !== undefined) return { place: placeOfStep(pass, timeline, step), text };
    throw new Error(
      `${lesson.name}: no ${pass} step at ${offset} says ${says}\n${sentences.join("\n")}`,
    );
  };
  try {
    return lesson.notes.map(pin);
  } finally {
    inspection.free();
  }
}

function textsOf(lesson: Lesson, node: string): Partial<Scene> {
  const path = join(SOURCES, lesson.name);
  if (existsSync(`${path}.txt`)) return { listing: readFileSync(`${path}.txt`, "utf8") };
  const source = readFileSync(`${path}.js`, "utf8");
  const listing = capture(node, source, lesson.warmUp, "--no-ignition-reo");
  // The page infers the same names, but only once it has loaded a JavaScript parser.
  const view = viewListing(listing).function;
  const variables = view ? inferVariables(view, source, 0) : [];
  return {
    source,
    listing,
    names: Object.fromEntries(variables.map(({ register, name }) => [register, name])),
    comparison: capture(node, source, undefined, "--ignition-reo"),
    options: { ...BLANK_SCENE.options, reads: "optimized" },
  };
}

function capture(node: string, source: string, warmUp: string | undefined, flag: string): string {
  const name = /function\*? (\w+)/.exec(source)?.[1];
  const flags = [flag, "--no-lazy", "--print-bytecode", `--print-bytecode-filter=${name}`];
  if (warmUp) flags.push("--allow-natives-syntax", "--no-lazy-feedback-allocation");
  const input = warmUp ? `${source}${warmUp}\n%DebugPrint(${name});` : source;

  const dump = new Dump(outputOf(node, [...flags, "-e", RUN_INPUT], input));
  const matches = [...dump.entries().entries()].filter(([, entry]) => entry.name === name);
  const [index] = matches[0] ?? [];
  if (index === undefined || matches.length > 1) {
    throw new Error(`Node printed ${matches.length} functions named ${name}; choose another name`);
  }
  return compactListing(dump.text(index));
}
