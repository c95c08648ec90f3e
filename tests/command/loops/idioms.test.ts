/** What is said of the loops that programs really have, and of those that invite a false claim. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { type Arguments, compile, probes } from "./compile.ts";

interface Case {
  body: string;
  given?: Arguments;
  /** Of the first loop: its trip count, or what stands in its way. */
  trips?: string | RegExp;
  count?: number | null;
  kind?: string;
  /** Of the last probe. */
  value?: string | RegExp;
  first?: unknown[] | null;
}

const UNCHANGED = "is an integer that does not change in the loop";

const CASES: Record<string, Case> = {
  "a bound that is a length": {
    body: "for (let i = 0; i < a1.length; i++) probe(i);",
    trips: `max(0, a1.length), if a1.length ${UNCHANGED}`,
    count: null,
    value: "n, while |n| < 2⁵³",
  },
  "a bound that is a field": {
    body: "for (let i = 0; i < this.size; i++) probe(i);",
    trips: `max(0, this.size), if this.size ${UNCHANGED}`,
  },
  "a bound that is a global": {
    body: "for (let i = 1; i <= LIMIT; i++) probe(i);",
    trips: `max(0, LIMIT), if LIMIT ${UNCHANGED}`,
  },
  "a bound behind a hole check": {
    body: "for (let i = 0; i < N; i++) probe(i);",
    trips: `max(0, N), if N ${UNCHANGED}`,
  },
  "a bound that the loop assigns": {
    body: "for (let i = 0; i < a1.length; i++) a1.length--;",
    trips: "the loop assigns a1.length",
  },
  "a bound that moves with the counter": {
    body: "for (let i = 0; i < a1[i].length; i++) probe(i);",
    trips: /^a1\[r\d@\d+\]\.length is loaded in the loop/,
  },
  "a fractional bound": {
    body: "for (let i = 0; i < a1; i++) probe(i);",
    given: { a1: 2.5 },
    trips: "max(0, ceil(a1)), if ceil(a1) is a safe integer",
    count: 3,
  },
  "a NaN bound": {
    body: "for (let i = 0; ; i++) { if (i >= a1) break; probe(i); }",
    given: { a1: Number.NaN },
    count: null,
  },
  "counters that close in": {
    body: "for (let i = 0, j = a1; i < j; i++, j--) probe(j);",
    given: { a1: 7 },
    count: 4,
  },
  "a second exit": {
    body: "for (let i = 0; i < 100; i++) { probe(i); if (a1) break; }",
    trips: "at most 100",
  },
  "a do-while, entered though its test fails": {
    body: "let i = 5; do { probe(i); } while (++i < 3);",
    count: 1,
  },
  "a leading break whose test makes a choice": {
    body: "for (let i = 0; ; i++) { if ((a1.x ? i + 1 : 1 + i) > 3) break; probe(i); }",
    count: 3,
  },
  "a while with no body": { body: "let i = 0; while (i++ < 10);", count: 10 },
  "an int32 counter that cannot pass its bound": {
    body: "for (let i = 0; i <= a1; i = (i + 1) | 0) probe(i);",
    given: { a1: 2 ** 31 - 1 },
    trips: "max(0, a1 + 1), if a1 fits int32 and a1 + 1 fits int32",
    count: null,
  },
  "for-of": {
    body: "let k = 0; for (const x of a1) probe(k++);",
    kind: "for-of",
    trips: "a for-of loop runs until its iterator is done",
    value: "n, while |n| < 2⁵³",
  },
  "for-in": {
    body: "let k = 5; for (const x in a1) probe((k += 2));",
    kind: "for-in",
    trips: "at most keys.length",
    value: "2·n + 7, if no key is deleted during the loop",
  },
  "a yield in the body": {
    body: "for (let i = 0; i < 9; i += 3) { yield; probe(i); }",
    trips: "at most 3",
    value: "3·n",
  },
  "a parameter assigned across a yield": {
    body: "while (a1 < 9) { a1++; yield; probe(a1); }",
    given: { a1: 0 },
    first: null,
  },
  "a start that an earlier loop left": {
    body: "let i = 0; while (i < a1) i += 3; while (i < 20) probe(i++);",
    given: { a1: 10 },
    first: Array.from({ length: 12 }, (_, n) => 12 + n),
  },
  "a start that is a string": {
    body: 'let s = "1"; for (let i = 0; i < 3; i++) probe((s += 1));',
    value: /needs that "1" is a safe integer, which is false/,
  },
  "a start that is a Boolean": {
    body: "for (let i = 0, k = a1; i < 3; i++, k += 1) probe(k);",
    given: { a1: true },
    value: /^n \+ a1, if a1 is a safe integer/,
    first: null,
  },
  "growth past 2⁵³": {
    body: "for (let i = 0, k = a1; i < 9; i++, k++) probe(k);",
    given: { a1: 2 ** 53 - 2 },
    first: [2 ** 53 - 2, 2 ** 53 - 1],
  },
  "a constant that the listing rounds": {
    body: "for (let i = 0, k = 10000000000.5; i < 3; i++, k++) probe(k);",
    first: null,
  },
  "a captured counter": {
    body: "var i = 0; const skip = () => i++; for (; i < 9; i++) { skip(); probe(i); }",
    value: /is a captured variable/,
  },
  "a counter beside a captured let": {
    body: "for (let i = 0, k = 7; i < 9; i++, k++) { a1(() => i); probe(k); }",
    first: [7],
  },
  "an increment that an exception skips": {
    body: "let k = 0; for (let i = 0; i < 9; i++) { try { a1(); k++; } catch {} probe(k); }",
    value: /the paths that meet in r\d@\d+ give it different values/,
  },
  "the built-in Math.imul": {
    body: "for (let i = 0, h = 1; i < 9; i++, h = Math.imul(h, 65536)) probe(h);",
    value: "int32(65536ⁿ), if Math.imul is the built-in",
    first: [1, 65536, ...Array(10).fill(0)],
  },
  "a replaced Math.imul": {
    body: "Math.imul = a1; for (let i = 0, h = 1; i < 9; i++, h = Math.imul(h, 3)) probe(h);",
    first: null,
  },
};

const cases = Object.entries(CASES);
const functions = cases.map(
  ([, { body }], index) =>
    `globalThis.f = function${body.includes("yield") ? "*" : ""} loop${index}(probe, a1) { ${body} };`,
);
const { loopsOf } = compile(`${functions.join("\n")}\nconst N = 10;`);

function expectText(actual: string | null | undefined, expected: string | RegExp | undefined) {
  if (typeof expected === "string") assert.equal(actual, expected);
  else if (expected) assert.match(actual ?? "", expected);
}

for (const [index, [title, { given, trips, count, kind, value, first }]] of cases.entries()) {
  test(`loops: ${title}`, () => {
    const loops = loopsOf(`loop${index}`, given);
    const [loop] = loops;
    const probed = loops.flatMap(probes).flat().at(-1);
    assert.equal(loop?.kind, kind ?? "plain");
    expectText(loop.trips?.text ?? loop.obstacle, trips);
    expectText(probed?.text, value);
    if (count !== undefined) assert.equal(loop.trips?.value, count);
    if (first !== undefined) assert.deepEqual(probed?.first, first);
  });
}
