/** A lesson's scene, with its notes pinned by running the engine on it. */

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { BLANK_SCENE, type Note, type Scene } from "../../link/scene.ts";
import { scriptOf } from "./engine.ts";
import type { Lesson } from "./lesson.ts";

const SOURCES = "www/examples/sources";

export function sceneOf(lesson: Lesson): Scene {
  const scene = { ...BLANK_SCENE, ...textOf(lesson), ...lesson.scene };
  if (lesson.call) scene.extras = { call: lesson.call, ...scene.extras };
  if (scene.input === "source") {
    const named = scriptOf(scene)
      .functions()
      .filter(({ name }) => name);
    scene.functionIndex ??= named.sort((a, b) => a.start - b.start)[0]?.index ?? 0;
  }
  const notes = pinNotes(lesson, scene);
  const place = notes[0]?.place ?? null;
  return { ...scene, notes, place, tab: place?.pass ?? scene.tab };
}

export function pinNotes({ name, notes }: Lesson, scene: Scene): Note[] {
  try {
    return notes.map(({ pin, text }) => ({ place: pin(scene), text }));
  } catch (cause) {
    throw new Error(`A note of ${name} has no step.`, { cause });
  }
}

function textOf({ name }: Lesson): Partial<Scene> {
  const path = join(SOURCES, name);
  if (existsSync(`${path}.txt`)) return { listing: readFileSync(`${path}.txt`, "utf8") };
  if (!existsSync(`${path}.js`)) return {};
  const options = { ...BLANK_SCENE.options, reads: "optimized" as const };
  return { input: "source", source: readFileSync(`${path}.js`, "utf8"), options };
}
