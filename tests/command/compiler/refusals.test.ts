import assert from "node:assert/strict";
import { test } from "node:test";
import { Source } from "../../../cli/library/index.ts";
import { printedByBorescope } from "../../../scripts/conformance/compiler.ts";
import { type Job, printedByV8 } from "../../../scripts/conformance/printed.ts";

/** Each is put where `$` is. */
const DECLARATIONS = [
  "var a;",
  "let a;",
  "function a() {}",
  "function* a() {}",
  "{ var a; }",
  "{ function a() {} }",
];
const PLACES: [Job["kind"], string][] = [
  ["script", "$ $"],
  ["script", "{ $ $ }"],
  ["script", '"use strict"; { $ $ }'],
  ["script", "function f() { $ $ }"],
  ["script", "switch (0) { case 0: $ default: $ }"],
  ["script", "class C { static { $ $ } }"],
  ["module", "$ $"],
  ["module", 'import a from "m"; $'],
  ["commonjs", "$ $"],
  ["script", "function f(a) { $ }"],
  ["script", "function f(a = 0) { $ }"],
  ["script", "try {} catch (a) { $ }"],
  ["script", "try {} catch ([a]) { $ }"],
  ["script", "for (let a; ; ) { $ }"],
  ["script", "for (const a of []) { $ }"],
];
const OTHERS: Job[] = [
  { kind: "commonjs", source: "let require;" },
  { kind: "module", source: "let a, b; a <!--b;" },
  ...[
    "function f(a, a) {}",
    'function f(a, a) { "use strict"; }',
    "function f([a, a]) {}",
    "(a, a) => {};",
    "({ m(a, a) {} });",
    "({ __proto__: 0, __proto__: 0 });",
    "class C { #a; #a; }",
    'new import("a");',
  ].map((source): Job => ({ kind: "script", source })),
];

const filled = (place: string): string[] =>
  place.includes("$") ? DECLARATIONS.flatMap((it) => filled(place.replace("$", it))) : [place];

test("a name declared twice is refused where this Node refuses it", () => {
  const jobs = PLACES.flatMap(([kind, place]) => filled(place).map((source) => ({ kind, source })));
  jobs.push(...OTHERS);
  const theirs = printedByV8(process.execPath, jobs, true);
  const isMisjudged = (job: Job, index: number) =>
    Array.isArray(printedByBorescope(job, "13.6", true)) !== Array.isArray(theirs[index]);
  assert.deepEqual(jobs.filter(isMisjudged), []);
});

test("an assignment to a call is refused with the reason", () => {
  const refusal = printedByBorescope({ kind: "script", source: "f() = 1;" }, "13.6", true);
  assert.match(String(refusal), /V8 would accept a call/);
});

for (const [source, message] of [
  ["function f() { %NoSuchFunction(1); }", /`%NoSuchFunction` is compiled unchecked/],
  ['function f() { "use asm"; }', /valid asm\.js/],
] as const) {
  test(`only the function that may not be V8's has a warning: ${source}`, () => {
    const warnings: string[] = [];
    const file = new Source(source, { onWarning: (it) => warnings.push(it.message) });
    file.run(0, { command: "compile" });
    assert.equal(warnings.length, 0);
    file.run(1, { command: "compile" });
    assert.match(warnings.join(), message);
    file.free();
  });
}
