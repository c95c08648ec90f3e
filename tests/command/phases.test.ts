import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { borescope, file, folder, jsonLines, nodePrints, SUM } from "./support.ts";

const OPTIMIZE = `%PrepareFunctionForOptimization(sum); sum(9); sum(9);
%OptimizeFunctionOnNextCall(sum); sum(9);`;

nodePrints(
  "--trace-turbo",
  "--trace-turbo-filter=sum",
  "--allow-natives-syntax",
  file("hot.js", SUM + OPTIMIZE),
);
const TRACE = readdirSync(folder).find((name) => /^turbo-sum.*json$/.test(name));
const text = readFileSync(join(folder, TRACE), "utf8");
const phases = JSON.parse(text).phases.filter(({ type }) => type !== "turboshaft_custom_data");

test("phases lists what this Node wrote", () => {
  const { lines, status } = jsonLines(["phases", TRACE]);
  assert.equal(status, 0);
  assert.deepEqual(
    lines.map(({ name, type, nodes }) => [name, type, nodes]),
    phases.map(({ name, type, data }) => [name, type, data?.nodes?.length]),
  );
});

test("graph --phase gives V8's nodes, by any spelling of the name", () => {
  const index = phases.findIndex(({ name }) => name === "V8.TFSimplifiedLowering");
  const expected = phases[index].data.nodes.toSorted((a, b) => a.id - b.id);
  for (const name of ["V8.TFSimplifiedLowering", "simplifiedlowering", `#${index}`]) {
    const [{ nodes }] = jsonLines(["graph", TRACE, "--phase", name]).lines;
    assert.deepEqual(
      nodes.map(({ id, title, live, type }) => [id, title, live, type]),
      expected.map(({ id, title, live, type }) => [id, title, live, type]),
    );
  }
});

test("a phase comes in each format", () => {
  const printed = (phase, format) =>
    borescope(["graph", TRACE, "--phase", phase, "--format", format]);
  assert.match(printed("SimplifiedLowering", "text").stdout, /#\d+ CheckedInt32Add\(#\d+, #\d+\)/);
  assert.match(printed("SimplifiedLowering", "dot").stdout, /^digraph.*CheckedInt32Add/s);
  assert.match(printed("SimplifiedLowering", "svg").stdout, /^<svg.*CheckedInt32Add/s);
  assert.match(printed("schedule", "text").stdout, /--- BLOCK B0/);
  assert.match(printed("schedule", "svg").stderr, /is text, not a graph/);
  assert.equal(printed("Typer", "turbolizer").status, 2);
  assert.match(printed("Typr", "text").stderr, /the nearest is `Typer`/);
});

test("without --phase, our passes read the trace's bytecode and feedback", () => {
  const [{ name, nodes }] = jsonLines(["graph", TRACE]).lines;
  const opcodes = (all) => all.map(({ opcode }) => opcode).sort();
  assert.equal(name, "sum");
  assert.deepEqual(opcodes(nodes), opcodes(phases[0].data.nodes.filter(({ live }) => live)));
  assert.equal(jsonLines(["loops", TRACE]).lines[0].loops.length, 1);
});

test("a cut-off trace is listed with a warning, and other JSON is refused", () => {
  const cut = jsonLines(["phases", "-"], text.slice(0, text.indexOf("V8.TFEarlyGraphTrimming")));
  assert.deepEqual([cut.status, cut.lines.length], [0, 2]);
  assert.match(cut.stderr, /warning: The file stops after Inlining/);
  for (const command of ["phases", "graph"]) {
    const other = borescope([command, file("other.json", '{ "name": "x" }')]);
    assert.equal(other.status, 1);
    assert.match(other.stderr, /other\.json: This is not a turbo trace/);
  }
});
