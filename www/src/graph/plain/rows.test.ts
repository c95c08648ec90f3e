// The plain view's rows are run as JavaScript, and must do what their function does.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BLANK_SCENE } from "../../../../link/scene.ts";
import { inspect } from "../../../../scripts/examples/engine.ts";
import { pictureOf } from "../model/picture.ts";
import { plainNodesOf } from "./nodes.ts";

/** Each block's head, its rows from the top, and the blocks that lead to it. */
function blocksOf(source, options = {}) {
  const all = { ...BLANK_SCENE.options, reads: "optimized", ...options };
  const scene = { ...BLANK_SCENE, input: "source", source, functionIndex: 1, options: all };
  const inspection = inspect(scene);
  const graph = inspection.plainGraph();
  const [nodes, picture] = [plainNodesOf(graph), pictureOf(graph.drawing)];
  const frames = picture.blocksIn(picture.bounds).map((row) => picture.block(row));
  return frames.map((frame) => {
    const ids = picture.boxesIn(frame).filter((id) => nodes.ownsRow(id, Infinity));
    const sorted = ids.toSorted((a, b) => picture.box(a).y - picture.box(b).y);
    const [title, ...rows] = sorted.map((id) => nodes.text(id));
    const entries = nodes.inputs(frame.head).filter(({ kind }) => kind === "control");
    const from = entries.map(({ source }) => `B${inspection.nodeDetails(source).block}`);
    return { name: frame.name, title, rows, from };
  });
}

const listed = (source, options) =>
  blocksOf(source, options).flatMap(({ name, title, rows }) => [`${name} ${title}`, ...rows]);

const isObject = (x) => Object(x) === x;
const WORDS = {
  checkStack: () => {},
  toBoolean: Boolean,
  toNumber: (x) => +x,
  toNumeric: (x) => x++,
  increment: (x) => ++x,
  decrement: (x) => --x,
  isNumber: (x) => typeof x === "number",
  isString: (x) => typeof x === "string",
  isFunction: (x) => typeof x === "function",
  isUncallableObject: (x) => isObject(x) && typeof x !== "function",
  globalOrUndefined: (name) => globalThis[name],
  identical: Object.is,
  checkSmallInteger: (x) => x,
  pendingMessage: () => {},
  setPendingMessage: () => {},
};

function runRows(blocks, [a, b]) {
  const scope = { ...WORDS, a, b };
  const code = (text) =>
    text.replace("<hole>", "null").replace(/[₀-₉]+/g, (digits) => `$${digits.normalize("NFKC")}`);
  const evaluate = (text) =>
    new Function(...Object.keys(scope), `return (${code(text)})`)(...Object.values(scope));
  const perform = (row, value) => {
    const [, name, expression] = /^(?:([\w$]+[₀-₉]+) = )?(.*)$/.exec(row);
    scope[code(name ?? "_")] = value ? value(expression) : evaluate(expression);
  };
  let [block, previous, thrown] = [blocks[0], undefined, undefined];
  for (;;) {
    const next = blocks.filter(({ from }) => from.includes(block.name));
    const arm = (title) => next.find((it) => it.title.endsWith(title));
    let chosen = arm("no exception") ?? next[0];
    if (block.title.endsWith("caught exception")) perform(block.title, () => thrown);
    const way = block.title.split(" from ")[1]?.split(", ").indexOf(previous);
    const phis = block.rows.filter((row) => row.includes("φ("));
    const picked = phis.map((row) => evaluate(/φ\((.*)\)/.exec(row)[1].split(", ")[way]));
    for (const [at, row] of phis.entries()) perform(row, () => picked[at]);
    try {
      for (const row of block.rows.slice(phis.length)) {
        const [, keyword, rest] = /^(?:(if|switch|return|throw) )?(.*)$/.exec(row);
        if (keyword === "return") return evaluate(rest);
        if (keyword === "throw") throw evaluate(rest);
        if (keyword === "if") chosen = arm(evaluate(rest) ? "then" : "else");
        else if (keyword) chosen = arm(`case ${evaluate(rest)}`) ?? arm("default");
        else perform(row);
      }
    } catch (error) {
      [chosen, thrown] = [arm("caught exception"), error];
      if (!chosen) throw error;
    }
    [previous, block] = [block.name, chosen];
  }
}

/** The result, the arguments afterwards, and the order in which their properties were read. */
function outcome(run, values) {
  const reads = [];
  const get = (target, key) => reads.push(key) && target[key];
  const copies = structuredClone(values);
  try {
    const result = run(copies.map((it) => (isObject(it) ? new Proxy(it, { get }) : it)));
    return { reads: [...reads], result, copies };
  } catch (error) {
    return { reads, thrown: error?.name ?? error, copies };
  }
}

const BODIES = [
  "let s = 0; for (let i = 0; i < b; i++) s += a[i] * 2; return s;",
  "let x = a, y = b; for (let i = 0; i < 3; i++) { const t = x; x = y; y = t; } return x;",
  "let n = 0; for (let i = 0; i < 3; i++) for (let j = i; j; j--) { if (j == b) break; n++; } return n;",
  "a++; return a-- + --b;",
  "return (a - b) / (a % b) + (a << b) - (b >> a) + (a >>> 1) + (a & b | a ^ 6) - ~a * -b;",
  "return (-2) ** a + +b;",
  "let i = b - 1; i++; return i + '\\\\n\\n' + /\\d/.test(a);",
  "return '' + (a < b) + (a > b) + (a <= b) + (a >= b) + (a == b) + (a !== b) + !a + !(a < b);",
  "return a == null ? b ?? 1 : a === undefined || (b && a);",
  "return typeof a === 'object' ? typeof b : typeof a == 'boolean' || typeof a === 'undefined';",
  "return typeof missing + (typeof a === 'number') + (typeof b === 'string');",
  "a.x = a[0] - a[1]; a[b] = a.length; delete a[0]; return b in a;",
  "const first = a[0]; a[0] = 7; return a[0] + first + a['a b'];",
  "return a.indexOf(b) + a.slice(b + 1).length + Math.max(...a) + String(b);",
  "return (0, a.toString)();",
  "return new Array(b) instanceof Array && (1).toFixed(b) + /a.c/gi.flags + 'q\"'.length;",
  "switch (b) { case 0: return 'a'; case 1: a = 5; case 2: case 3: case 4: case 5: case 6: break; default: a = 0; } return a;",
  "let r = 1; try { r = a.x.y; r = 2; } catch { r += 10; } return r;",
  "let r = 0; try { if (b) throw a; r = 1; } finally { r += 2; } return r;",
];
const ARGUMENTS = [
  [[3, 1, 4], 3],
  [[3, 1, 4], 1],
  [7, 2],
  ["5", "2"],
  [5n, 2n],
  [null, 0],
  [true, undefined],
];

test("the rows do what the function does, in the same order", () => {
  for (const body of BODIES) {
    const source = `function f(a, b) { ${body} }`;
    const [original, blocks] = [new Function(`return ${source}`)(), blocksOf(source)];
    for (const values of ARGUMENTS) {
      const wanted = outcome((given) => original(...given), values);
      const found = outcome((given) => runRows(blocks, given), values);
      assert.deepEqual(found, wanted, `${body} of ${values}\n${JSON.stringify(blocks)}`);
    }
  }
});

test("a loop reads as in a textbook", () => {
  assert.deepEqual(listed(`function sum(a, b) { ${BODIES[0]} }`), [
    "B0 entry",
    "B1 loop from B0, B2",
    "s₁ = φ(0, s₂)",
    "i₁ = φ(0, i₂)",
    "if i₁ < b",
    "B2 then",
    "t₃ = a[i₁] * 2",
    "s₂ = s₁ + t₃",
    "i₂ = i₁ + 1",
    "B3 else",
    "return s₁",
    "B4 exit",
  ]);
});

test("a captured variable is a slot, and a guess is stated", () => {
  const counter = "function f(t) { let n = t; n++; return () => n; }";
  assert.ok(listed(counter).includes("context₁.n = t"), listed(counter).join("\n"));
  const hints = [{ offset: 2, hint: "SignedSmall" }];
  const guessed = listed("function f(a, b) { return a + b; }", { hints });
  assert.ok(guessed.includes("t₁ = a + b  // assumes SignedSmall"), guessed.join("\n"));
});
