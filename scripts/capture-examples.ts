// node scripts/run.js capture-examples NODE
// Captures the page's examples with that Node, and pins their notes with the built engine.

import { writeFileSync } from "node:fs";
import { BLANK_SCENE } from "../link/scene.ts";
import { changesFrom } from "../link/schema.ts";
import { CAPTURES, digestOf, idFor, LEDGER, readLedger } from "./examples/published.ts";
import { sceneOf } from "./examples/scene.ts";
import { TOPICS } from "./examples/topics.ts";

const [node] = process.argv.slice(2);
if (!node) {
  console.error("usage: node scripts/run.js capture-examples NODE");
  process.exit(2);
}

const write = (path: string, data: unknown) =>
  writeFileSync(path, `${JSON.stringify(data, null, 2)}\n`);

// Everything is captured before anything is written, so that a failure changes nothing.
const captured = Object.entries(TOPICS).flatMap(([topic, lessons]) =>
  lessons.map((lesson) => ({ topic, lesson, scene: sceneOf(lesson, node) })),
);

const ledger = readLedger();
const catalogue = captured.map(({ topic, lesson: { name, title, summary }, scene }) => {
  const digest = digestOf(scene);
  const id = idFor(name, digest, ledger);
  ledger[id] = digest;
  write(`${CAPTURES}/${id}.json`, changesFrom(BLANK_SCENE, scene));
  return { id, topic, title, summary };
});
write(LEDGER, ledger);
write("www/examples/catalogue.json", catalogue);
