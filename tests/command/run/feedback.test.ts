// Every operator on every pair of sample values, against the feedback vector of the running Node.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Script } from "#engine";
import { file, nodePrints } from "../support.ts";
import { RELEASES, RUNNING_RELEASE, run } from "./support.ts";

const VALUES = `0 1 -1 7 40 2147483647 -2147483648 2147483648 4503599627370495 1.5 -0 NaN true false
  null undefined "a" "7" 0n 3n -5n 9223372036854775807n 9223372036854775808n Symbol() {} Math.abs`.split(
  /\s+/,
);
const BINARY = "+ - * / % ** | ^ & << >> >>> == === < >=".split(" ");
const UNARY = [
  "-x",
  "~x",
  "+x",
  "++x",
  "x--",
  "x + 1",
  "x * 0",
  "x / 2",
  "x % -1",
  "x >>> 0",
  "x | 1",
  "x ** 2",
];
const OBJECTS = [
  "{}",
  "{a: 1}",
  "[1]",
  'Object.defineProperty({}, "a", {get() {}, enumerable: true})',
  "{get a() {}}",
  "Object.create({a: 1})",
  "Object.create(null)",
  "new Proxy({}, {})",
  '"ab"',
];

const isTooLarge = (operator, right) =>
  ["**", "<<", ">>"].includes(operator) && /\d{9}n/.test(right);
const CASES = [
  ...BINARY.map((operator) =>
    VALUES.flatMap((left, i) =>
      VALUES.flatMap((right, j) =>
        isTooLarge(operator, right)
          ? []
          : [[`${left} ${operator} ${right}`, `r = v${i} ${operator} v${j}`]],
      ),
    ),
  ),
  ...UNARY.map((form) =>
    VALUES.map((value, i) => [`${form} of ${value}`, `x = v${i}; r = ${form}`]),
  ),
  [
    ["a whole float", "for (const a of [new Float64Array(1), new Float64Array(1)]) r = a[0] + v1"],
    ["an integer element", "for (const a of [new Int8Array(1), new Int8Array(1)]) r = a[0] + v1"],
    ["a character", 'x = "xyz"; r = x[v1] === "q"'],
  ],
  OBJECTS.map((object) => [`for-in of ${object}`, `for (x in ${object});`]),
];

const KINDS = /^ - slot #(\d+) (?:BinaryOp|CompareOp|ForIn) (?:\w+:)?(\w+)/gm;
const program = (cases, before = "", after = "") => `
  function f(${VALUES.map((_, i) => `v${i}`)}) {
    var r, x;
    ${cases.map(([, code]) => `try { ${code} } catch {}`).join("\n")}
  }
  ${before} f(${VALUES}); ${after}`;

test("feedback is V8's", { skip: !RELEASES.includes(RUNNING_RELEASE) }, async () => {
  const wrong = [];
  let compared = 0;
  for (const cases of CASES) {
    const traced = program(cases, "%PrepareFunctionForOptimization(f);", "%DebugPrint(f);");
    const printed = nodePrints("--allow-natives-syntax", file("traced.js", traced)).toString();
    const theirs = new Map([...printed.matchAll(KINDS)].map(([, slot, state]) => [+slot, state]));

    const source = program(cases);
    const sourceOptions = { v8: RUNNING_RELEASE };
    const index = new Script(source, sourceOptions).functions().findIndex((it) => it.name === "f");
    const { feedback } = (await run({ source, sourceOptions })).feedback(index);
    const comparable = feedback.filter(({ slot }) => theirs.has(slot));
    for (const [at, { slot, hint }] of comparable.entries()) {
      const state = theirs.get(slot).replace("None", "NeverRan");
      const [what] = cases[Math.floor((at * cases.length) / comparable.length)];
      // V8 sometimes records nothing when a conversion throws. The docs list this.
      if (state === "NeverRan" && hint === "Any" && what.includes("Symbol")) continue;
      if (hint !== state) wrong.push(`${what}: ${hint}, but ${state} in V8`);
    }
    compared += comparable.length;
  }
  assert.deepEqual(wrong, []);
  assert.ok(compared > 5000, `only ${compared} slots were compared`);
});
