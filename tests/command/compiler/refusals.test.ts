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

function misjudged(jobs: Job[]): Job[] {
  const theirs = printedByV8(process.execPath, jobs, true);
  return jobs.filter(
    (job, index) =>
      Array.isArray(printedByBorescope(job, "13.6", true)) !== Array.isArray(theirs[index]),
  );
}

test("a name declared twice is refused where this Node refuses it", () => {
  const jobs = PLACES.flatMap(([kind, place]) => filled(place).map((source) => ({ kind, source })));
  assert.deepEqual(misjudged([...jobs, ...OTHERS]), []);
});

const WORDS = "await yield let static implements interface package private protected public";
/** Each is an error in at least one of the surroundings. */
const SUSPECTS = [
  ...`${WORDS} eval arguments`
    .split(" ")
    .flatMap((word) =>
      [
        "let #;",
        "x = #;",
        "++#;",
        "({ # } = x);",
        "(function # () {});",
        "try {} catch (#) {}",
      ].map((use) => use.replace("#", word)),
    ),
  ...String.raw`
    x = 010; | x = 09.5; | x = { 010: 1 }; | x = "\1"; | x = { "\8": 1 }; | x = "\ud800\1";
    delete x; | delete (x); | x.#a; | #a in x; | super.x; | super(); | with (x);
    x = { __proto__: 1, "__proto__": 2 }; | class A { constructor() {} constructor() {} }
    await x; | for await (x of y); | import "m"; | export {}; | break; | continue; | break a;
    a: a: ; | a: { continue a; } | a: if (x) for (;;) continue a; | a: function f() {}
    if (x) function f() {} | if (x); else function f() {} | while (x) function f() {}
    do function f() {} while (x); | for (;;) function f() {} | for (x in y) function f() {}
    for (var x of y) function f() {} | for (var x = 1 in y); | for (var x = 1 of y);
    function f(a = 1) { "use strict"; } | function* f(a = yield) {} | async (a = await x) => {};
    function eval() { "use strict"; } | function f(let) { "use strict"; }`
    .trim()
    .split(/ \| |\n */),
];
const SURROUNDINGS: [Job["kind"], string][] = [
  ["script", "function g() { y(); if (y) { y(); $ } }"],
  ["script", '"use strict"; y(() => { switch (y) { default: y(); $ } });'],
  ["script", '"use strict"; class C { static { y(); try { $ } finally {} } }'],
  ["module", "y(async function* () { y(); $ });"],
];

test("an early error is found among statements that have none", () => {
  const jobs = SURROUNDINGS.flatMap(([kind, around]) =>
    SUSPECTS.map((suspect) => ({ kind, source: around.replace("$", () => suspect) })),
  );
  jobs.push({ kind: "module", source: "{ var a; } function f() {} export { a, f };" });
  assert.deepEqual(misjudged(jobs), []);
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
