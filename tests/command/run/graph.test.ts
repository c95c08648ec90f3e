// The graph and the loops, following a run.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Script } from "#engine";
import { recorded } from "./support.ts";

function nodesOf(source: string, index: number, options = {}) {
  const { nodes } = JSON.parse(
    new Script(source, {}).inspect(index, options).print("graph", "json"),
  );
  return new Map(
    nodes.map(({ id, opcode, inputs }) => [
      id,
      { op: opcode, inputs: inputs.map(([, from]) => from) },
    ]),
  );
}

const CHOICE = "function f(a) { let r; if (a > 0) r = a + 1; else r = a * 2; return r; }";

test("the path taken is lit, and a phi shows its input and its value", async () => {
  for (const [call, taken, other, value] of [
    ["f(4)", "JSAdd", "JSMultiply", "5"],
    ["f(-4)", "JSMultiply", "JSAdd", "-8"],
  ]) {
    const { run, find, f } = await recorded(CHOICE, call);
    const nodes = nodesOf(CHOICE, f);
    const graph = run.graph(find(`Return: returns ${value}`), f, {});
    const lit = graph.lit.map((id) => nodes.get(id)?.op);
    assert.ok(lit.includes(taken) && lit.includes("Return") && !lit.includes(other), `${lit}`);
    assert.equal(lit.filter((op) => op === "IfTrue" || op === "IfFalse").length, 1);
    const phi = graph.taken.find(({ node }) => nodes.get(node).op === "Phi");
    assert.equal(nodes.get(nodes.get(phi.node).inputs[phi.input]).op, taken);
    assert.equal(graph.values.find(({ node }) => node === phi.node).text, value);
    assert.equal(run.graph(0, f, {}), undefined);
  }
});

test("throughout a large program, a phi has the value of the input that it took", async () => {
  const source = readFileSync("tests/fixtures/run/language.js", "utf8");
  const { run, steps } = await recorded(source);
  const graphs = new Map();
  let checked = 0;
  const chosen = steps
    .map((step, at) => ({ fn: step.place.fn, at }))
    .filter(({ fn, at }) => fn > 0 && at % 3 === 0);
  for (const { fn, at } of chosen.sort((a, b) => a.fn - b.fn)) {
    if (!graphs.has(fn)) graphs.set(fn, nodesOf(source, fn));
    const [nodes, graph] = [graphs.get(fn), run.graph(at, fn, {})];
    const values = new Map(graph.values.map(({ node, text }) => [node, text]));
    for (const { node, input } of graph.taken) {
      const { op, inputs } = nodes.get(node) ?? {};
      if (
        op !== "Phi" ||
        nodes.get(inputs.at(-1)).op === "Loop" ||
        !values.has(inputs[input]) ||
        !values.has(node)
      )
        continue;
      assert.equal(values.get(node), values.get(inputs[input]), `n${node} of #${fn} at step ${at}`);
      checked += 1;
    }
  }
  assert.ok(checked > 20, `${checked}`);
});

const LOOPS =
  "function f(n) { let s = 0; for (let i = 0; i < n; i++) for (let j = 0; j <= i; j++) s += 10; return s; }";

test("a loop's phi takes the entry first, and then the back edge", async () => {
  const { run, find, f } = await recorded(LOOPS, "f(3)");
  const nodes = nodesOf(LOOPS, f);
  const inputs = (at) =>
    run
      .graph(at, f, {})
      .taken.filter(({ node }) => nodes.get(node)?.op === "Loop")
      .map((it) => it.input);
  assert.deepEqual(
    ["0 + 10", "10 + 10", "20 + 10"].map((sum) => inputs(find(`: ${sum}`))),
    [
      [0, 0],
      [1, 0],
      [1, 1],
    ],
  );
});

test("after a function has returned, its graph shows that call", async () => {
  const { run, steps, find, f } = await recorded(CHOICE, "f(4), f(-4)");
  assert.deepEqual(
    run.graph(steps.length - 1, f, {}),
    run.graph(find("Return: returns -8"), f, {}),
  );
  assert.deepEqual(run.graph(find("gives 5"), f, {}), run.graph(find("Return: returns 5"), f, {}));
});

test("a loop's values are those of the stay that the step is in", async () => {
  const { run, find, f } = await recorded(LOOPS, "f(3)");
  const [outer, inner] = run.loops(find(": 20 + 10"), f, {});
  const series = (loop, register) => loop.registers.find((it) => it.register === register).values;
  assert.deepEqual(
    [series(outer, "r0"), series(outer, "r1"), outer.current],
    [[0, 10, 30, 60], [0, 1, 2, 3], 1],
  );
  assert.deepEqual(
    [series(inner, "r0"), series(inner, "r2"), inner.current],
    [[10, 20, 30], [0, 1, 2], 1],
  );
  assert.ok(inner.reads.some(({ values }) => `${values}` === "20,30,"));
  assert.deepEqual(inner.arguments, [{ register: "a0", text: "3" }]);
});

const handedBack = ({ values }) =>
  Object.fromEntries(values.map((it) => [it.name ?? it.place, it.value.text]));

test("a second call that overflows breaks the addition, and resumes at its Checkpoint", async () => {
  const source = "function f(a, b) { const c = a - 1; return c + b; }";
  const { run, steps, f } = await recorded(source, "f(1, 2)", "f(2147483647, 5)");
  const broken = run.broken(f, {});
  assert.deepEqual(
    [broken.operator, broken.from, broken.to],
    ["SpeculativeSmallIntegerAdd", "SignedSmall", "Number"],
  );
  assert.match(steps[broken.step].sentence, /^Add: 2147483646 \+ 5/);
  // The subtraction writes nothing, so it shares the Checkpoint, and the interpreter redoes it.
  assert.match(steps[broken.resumeStep + 1].sentence, /^SubSmi/);
  const { a, b, acc, c } = handedBack(broken);
  assert.deepEqual([a, b, acc, c], ["2147483647", "5", "2147483647", undefined]);
  assert.equal(nodesOf(source, f, run.feedback(f)).get(broken.node).op, broken.operator);
});

test("a cold branch is Deoptimize, which lights up when the second call reaches it", async () => {
  const { run, f } = await recorded(CHOICE, "f(1)", "f(-1)");
  const broken = run.broken(f, {});
  assert.deepEqual([broken.operator, broken.from], ["Deoptimize", "None"]);
  assert.ok(run.graph(broken.step + 2, f, run.feedback(f)).lit.includes(broken.node));
});

test("a second call like the first breaks nothing, nor does widening what was never speculated on", async () => {
  const same = await recorded(CHOICE, "f(1)", "f(2)");
  assert.equal(same.run.broken(same.f, {}), undefined);
  const generic = await recorded("function f(a) { return a + a; }", "f('a')", "f(1)");
  assert.equal(generic.run.broken(generic.f, {}), undefined);
});
