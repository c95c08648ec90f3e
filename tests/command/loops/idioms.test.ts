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
  safety?: string;
  verdict?: string;
  exits?: RegExp;
  /** Of the last loop. */
  inner?: { value: number | null; each?: string; total?: string; sum?: number | null };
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
  "a break in a loop whose condition is a call": {
    body: "let tries = 0; while (a1()) { tries++; if (tries > 3) break; }",
    trips: "at most 4",
    safety: "body",
    verdict: "may not be entered, and finite",
    exits: /by a test in its condition, at offset \d+$/,
  },
  "a walk down a list, with a limit": {
    body: "let d = 0; while (a1) { a1 = a1.next; if (++d >= 100) break; }",
    trips: "at most 100",
    safety: "body",
  },
  "a condition in two parts": {
    body: "let i = 0; while (i < 10 && a1()) i++;",
    trips: "at most 10",
    safety: "body",
  },
  "a break that comes first in a body with a condition of its own": {
    body: "for (let i = 0; a1; i++) { if (i >= 5) break; probe(i); }",
    trips: "at most 6",
  },
  "a leading break with a condition in two parts": {
    body: "for (let i = 0; ; i++) { if (i >= 3 || a1) break; probe(i); }",
    trips: "at most 3",
    safety: "body",
  },
  "a return and a throw": {
    body: "for (let i = 0; i < 9; i++) { if (a1(i)) return i; if (a1.x) throw a1; }",
    verdict: "always entered, and finite",
    exits: /by the return at offset \d+, or by the throw at offset \d+$/,
  },
  "a step of zero": {
    body: "for (let i = 0; i < 5; i += a1) probe(i);",
    given: { a1: 0 },
    count: null,
    safety: "loop-unsafe",
    verdict: "always entered, and may never end, since a condition is false here",
  },
  "a step of two": {
    body: "for (let i = 0; i < 5; i += a1) probe(i);",
    given: { a1: 2 },
    count: 3,
    safety: "loop",
  },
  "an infinite bound": {
    body: "for (let i = 0; i < a1; i++) probe(i);",
    given: { a1: Number.POSITIVE_INFINITY },
    safety: "body-unsafe",
  },
  "a bound that is not given": {
    body: "for (let i = 0; i < a1; i++) probe(i);",
    safety: "body-unsafe",
    verdict: "entered if 0 < a1 and the conditions hold, and may never end unless they do",
  },
  "a queue that grows": {
    body: "for (let i = 0; i < a1.length; i++) a1.push(i);",
    safety: "body-unsafe",
  },
  "an inner loop that may never end": {
    body: "for (let i = 0; i < 3; i++) while (a1()) probe(i);",
    safety: "loop-unsafe",
  },
  "a triangle": {
    body: "for (let i = 0; i < a1; i++) for (let j = 0; j < i; j++) probe(j);",
    given: { a1: 5 },
    safety: "body",
    inner: { value: null, each: "0, 1, 2, 3, 4", total: "a1·(a1 − 1)/2", sum: 10 },
  },
  "a triangle too large to step through": {
    body: "for (let i = 0; i < a1; i++) for (let j = i + 1; j < a1; j++) probe(j);",
    given: { a1: 1e6 },
    inner: { value: null, total: "a1·(a1 − 1)/2", sum: 499_999_500_000 },
  },
  "a tetrahedron": {
    body: "for (let i = 0; i < a1; i++) for (let j = 0; j < i; j++) for (let k = 0; k < j; k++);",
    given: { a1: 4 },
    inner: { value: null, each: "0; 0, 1; 0, 1, 2", total: "a1·(a1 − 1)·(a1 − 2)/6", sum: 4 },
  },
  "an inner loop that is skipped": {
    body: "for (let i = 0; i < 4; i++) if (i % 2) for (let j = 0; j <= i; j++) probe(j);",
    inner: { value: null, each: "not reached, 2, not reached, 4" },
  },
  "an inner loop in a loop that is not entered": {
    body: "for (let i = 0; i < a1; i++) for (let j = 0; j < 3; j++) probe(j);",
    given: { a1: 0 },
    inner: { value: null, total: "3·a1", sum: 0 },
  },
  "a bound that may come of new.target": {
    body: "const n = new.target ? 1 : 4; for (let i = 0; i < n; i++) probe(i);",
    trips: /^4, if r\d is undefined \(it may be new.target\)$/,
    count: null,
    safety: "body-unsafe",
  },
  "a var that starts undefined, which is not new.target": {
    body: "var last; for (let i = 0; i < 3; i++) { probe(last); last = i; }",
    value: "undefined, then n − 1",
  },
  "a bound computed from a rounded constant": {
    body: "const c = 0.50000001; for (let i = 0; i < c * 4; i++) probe(i);",
    trips: /if the constant printed as 0.5 is exactly 0.5$/,
    count: null,
  },
  "a rounded bound, whose lost digits cannot change the count": {
    body: "for (let i = 0; i <= 2.50000001; i++) probe(i);",
    trips: /^[^,]*$/,
    count: 3,
    safety: "loop",
  },
  "a bound that is rounded to an integer": {
    body: "for (let i = 0; i < 3.00000001; i++) probe(i);",
    trips: "max(0, ≈3), if ≈3 is a safe integer",
    count: null,
  },
  "a copy of a rounded constant": {
    body: "for (let i = 0, k = 0.50000001; i < 3; k = i++) probe(k);",
    value: /^0.5, then n − 1, if the constant printed as 0.5 is exactly 0.5/,
  },
  "a captured bound that the loop assigns": {
    body: "var m = 9; a1(() => m); for (let i = 0; i < m; i++) m--;",
    trips: /^the variable read at offset \d+ is a captured variable that the loop assigns$/,
  },
  "a captured bound, and another variable in the same slot of an inner block": {
    body: "var m = 9; a1(() => m); for (var i = 0; i < m; i++) { let x = i; a1(() => x); }",
    trips: `max(0, captured#2), if captured#2 ${UNCHANGED}`,
  },
  "a captured bound that an inner block assigns": {
    body: "var m = 9; a1(() => m); for (var i = 0; i < m; i++) { let x = m--; a1(() => x); }",
    trips: /is a captured variable that the loop assigns$/,
  },
  "a counter that is halved": {
    body: "for (let i = a1; i > 1; i /= 2) probe(i);",
    trips: /^the division at offset \d+ is applied to its own earlier result/,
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

for (const [index, [title, expected]] of cases.entries()) {
  const { given, trips, count, kind, value, first, safety, verdict, exits, inner } = expected;
  test(`loops: ${title}`, () => {
    const loops = loopsOf(`loop${index}`, given);
    const [loop] = loops;
    const probed = loops.flatMap(probes).flat().at(-1);
    assert.equal(loop?.kind, kind ?? "plain");
    expectText(loop.trips?.text ?? loop.obstacle, trips);
    expectText(probed?.text, value);
    expectText(loop.trips?.safety, safety);
    expectText(loop.trips?.verdict, verdict);
    expectText(loop.trips?.exits?.text, exits);
    if (inner) {
      const found = loops.at(-1)?.trips;
      assert.equal(found?.value, inner.value);
      expectText(found.each?.text, inner.each);
      expectText(found.total?.formula, inner.total);
      if (inner.sum !== undefined) assert.equal(found.total?.value, inner.sum);
    }
    if (count !== undefined) assert.equal(loop.trips?.value, count);
    if (first !== undefined) assert.deepEqual(probed?.first, first);
  });
}
