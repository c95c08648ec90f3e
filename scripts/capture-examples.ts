// node scripts/run.js capture-examples [TOPIC...]
// Writes the page's examples, and pins their notes with the built engine.

import { existsSync, writeFileSync } from "node:fs";
import { BLANK_SCENE } from "../link/scene.ts";
import { changesFrom } from "../link/schema.ts";
import {
  CAPTURES,
  digestOf,
  idFor,
  LEDGERS,
  MENUS,
  readJson,
  readLedger,
} from "./examples/published.ts";
import { sceneOf } from "./examples/scene.ts";
import { loadTopic, TOPIC_NAMES } from "./examples/topics.ts";

const write = (path: string, data: unknown) =>
  writeFileSync(path, `${JSON.stringify(data, null, 2)}\n`);

const named = process.argv.slice(2);
for (const topic of named.length > 0 ? named : TOPIC_NAMES) {
  const { order, title, lessons } = await loadTopic(topic);
  // A whole topic is captured before any of it is written, so that a failure changes nothing.
  const captured = lessons.map((lesson) => ({ ...lesson, scene: sceneOf(lesson) }));

  const [published, path] = [readLedger(), `${LEDGERS}/${topic}.json`];
  const ledger = existsSync(path) ? readJson(path) : {};
  const examples = captured.map(({ name, title, summary, scene }) => {
    const digest = digestOf(scene);
    const id = idFor(name, digest, published);
    if (!(id in published)) ledger[id] = digest;
    write(`${CAPTURES}/${id}.json`, changesFrom(BLANK_SCENE, scene));
    return { id, title, summary };
  });
  write(path, ledger);
  write(`${MENUS}/${topic}.json`, { order, title, examples });
}
