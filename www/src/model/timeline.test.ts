import assert from "node:assert/strict";
import { test } from "node:test";
import { lineOf, type Position, placeOfStep, stepOf, stepOfPlace } from "./timeline.ts";

// The graph has no step for line 3, and liveness goes round a loop twice.
const graph = { offsets: [-1, 0, 2, 2, 5, -1], lines: [0, 1, 2, 2, 4, 0] };
const liveness = { offsets: [5, 4, 2, 0, 4, 2], lines: [4, 3, 2, 1, 3, 2], backward: true };
const timelines = { graph, liveness };

test("every step has a place of its own", () => {
  for (const timeline of [graph, liveness]) {
    for (const step of timeline.offsets.keys()) {
      assert.equal(stepOfPlace(timeline, placeOfStep("graph", timeline, step)), step);
    }
  }
});

test("a place that is gone falls back to the nearest before it", () => {
  assert.equal(stepOfPlace(graph, { pass: "graph", offset: 2, occurrence: 9 }), 3);
  assert.equal(stepOfPlace(graph, { pass: "graph", offset: 4, occurrence: 0 }), 3);
});

test("other passes follow the cursor to their last step at or before its line", () => {
  const position = placeOfStep("liveness", liveness, 1);
  assert.equal(lineOf(timelines, position), 3);
  assert.equal(stepOf(timelines, position, "liveness"), 1);
  assert.equal(stepOf(timelines, position, "graph"), 3);
  assert.equal(stepOf(timelines, { line: 2 }, "liveness"), 5);
  assert.equal(stepOf(timelines, position, "loops"), undefined);
});

test("passes agree on the instruction when a line has several", () => {
  const both = {
    graph: { offsets: [0, 2, 5], lines: [1, 1, 2] },
    liveness: { offsets: [5, 2, 0], lines: [2, 1, 1] },
  };
  const offsetsAt = (position: Position) =>
    (["graph", "liveness"] as const).map(
      (pass) => both[pass].offsets[stepOf(both, position, pass) ?? -1],
    );
  assert.deepEqual(offsetsAt({ line: 1 }), [2, 2]);
  assert.deepEqual(offsetsAt({ pass: "graph", offset: 0, occurrence: 0 }), [0, 0]);
});

test("a backward pass follows the cursor to the next instruction, where a line gave none", () => {
  const sparse = { liveness: { offsets: [5, 2, 0], lines: [7, 4, 3], backward: true } };
  const stepsByLine = [0, 2, 3, 4, 5, 8].map((line) => stepOf(sparse, { line }, "liveness"));
  assert.deepEqual(stepsByLine, [2, 2, 2, 1, 0, 0]);
});
