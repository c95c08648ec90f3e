import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { Inspection } from "#engine";
import {
  CAPTURES,
  digestOf,
  idFor,
  readCapture,
  readLedger,
} from "../../../scripts/examples/published.ts";
import { pinNotes } from "../../../scripts/examples/scene.ts";
import { TOPICS } from "../../../scripts/examples/topics.ts";
import catalogue from "../../examples/catalogue.json" with { type: "json" };

test("every example that a link can name is still there, and means the same", () => {
  const ids = readdirSync(CAPTURES).map((file) => file.replace(/\.json$/, ""));
  const digests = ids.map((id) => [id, digestOf(readCapture(id))]);
  assert.deepEqual(Object.fromEntries(digests), readLedger());
});

test("a recapture that differs gets a new id", () => {
  const scene = readCapture("diamond.1");
  const ledger = { "diamond.1": digestOf(scene) };
  const idAfter = (change: object) => idFor("diamond", digestOf({ ...scene, ...change }), ledger);
  assert.equal(idAfter({ notes: [] }), "diamond.1");
  assert.equal(idAfter({ listing: scene.comparison }), "diamond.2");
  assert.equal(idAfter({ options: { ...scene.options, mode: "best" } }), "diamond.2");
});

test("each note is on a step whose sentence bears it out", () => {
  const lessons = Object.values(TOPICS).flat();
  assert.equal(catalogue.length, lessons.length);
  for (const [index, lesson] of lessons.entries()) {
    const scene = readCapture(catalogue[index]?.id ?? "");
    assert.deepEqual(scene.notes, pinNotes(lesson, scene), lesson.name);
  }
});

test("the optimizer's output for each example is V8's own", () => {
  const scenes = catalogue.map(({ id }) => ({ id, ...readCapture(id) }));
  const captured = scenes.filter(({ source }) => source);
  assert.ok(captured.length >= 15);
  for (const { id, listing, options, comparison } of captured) {
    const { verdict } = Inspection.open(listing, options).optimizerComparison(comparison);
    assert.equal(verdict, "identical", id);
  }
});
