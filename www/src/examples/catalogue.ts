/** The examples, as scripts/capture-examples.ts writes them. Each is fetched when it is opened. */

import type { Example } from "../../../link/codec.ts";
import { BLANK_SCENE, type Scene } from "../../../link/scene.ts";
import { parseChanges } from "../../../link/schema.ts";

interface Topic {
  order: number;
  title: string;
  /** The newest capture of each. */
  examples: { id: string; title: string; summary: string }[];
}

export const TOPICS = Object.values(
  import.meta.glob<Topic>("../../examples/topics/*.json", { eager: true, import: "default" }),
).sort((a, b) => a.order - b.order);

/** A course: the page opens on the first, and each leads to the next. */
export const EXAMPLES = TOPICS.flatMap(({ examples }) => examples);

const captures = import.meta.glob<unknown>("../../examples/captures/*.json", { import: "default" });

export async function findExample(id: string): Promise<Scene | undefined> {
  const load = captures[`../../examples/captures/${id}.json`];
  return load && { ...BLANK_SCENE, ...parseChanges(await load()) };
}

export async function loadExample(id: string | undefined): Promise<Example | undefined> {
  const scene = id === undefined ? undefined : await findExample(id);
  return id === undefined || !scene ? undefined : { id, scene };
}

/** Of any capture of the example: `diamond.1` and `diamond.2` have one place. */
export function indexInCourse(id: string): number {
  const name = (full: string) => full.split(".")[0];
  return EXAMPLES.findIndex((entry) => name(entry.id) === name(id));
}
