import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { Inspection } from "#engine";
import { inspect } from "../../../scripts/examples/engine.ts";
import {
  CAPTURES,
  digestOf,
  idFor,
  newestOf,
  readCapture,
  readLedger,
  readMenu,
} from "../../../scripts/examples/published.ts";
import { pinNotes } from "../../../scripts/examples/scene.ts";
import { loadTopic, TOPIC_NAMES } from "../../../scripts/examples/topics.ts";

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

test("each note is on a step whose sentence bears it out", async () => {
  const topics = await Promise.all(TOPIC_NAMES.map(loadTopic));
  const lessons = topics.flatMap((topic) => topic.lessons);
  assert.equal(readMenu().length, lessons.length);
  for (const lesson of lessons) {
    const scene = readCapture(newestOf(lesson.name));
    assert.deepEqual(scene.notes, pinNotes(lesson, scene), lesson.name);
  }
});

test("each example that was captured from V8 compiles to the same bytecode", () => {
  const firsts = Object.keys(readLedger())
    .map(readCapture)
    .filter(({ comparison }) => comparison);
  assert.ok(firsts.length >= 15);
  const newest = readMenu().map(({ id }) => readCapture(id));
  for (const { source, listing, options, comparison } of firsts) {
    const compiled = newest.find((scene) => scene.source === source) ?? assert.fail(source);
    for (const inspection of [Inspection.open(listing, options), inspect(compiled)]) {
      assert.equal(inspection.optimizerComparison(comparison).verdict, "identical", source);
    }
  }
});

test("the feedback example's choices are what V8 recorded", () => {
  const [recorded, chosen] = [
    inspect(readCapture("feedback.1")),
    readCapture(newestOf("feedback")),
  ];
  const sites = recorded.instructions().input.map(({ line }) => recorded.feedbackSite(line));
  const hints = sites.flatMap((site) => (site ? { offset: site.offset, hint: site.recorded } : []));
  assert.deepEqual(chosen.options.hints, hints);
});
