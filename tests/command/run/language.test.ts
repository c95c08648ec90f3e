// Programs against what Node itself makes of them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { parse } from "acorn";
import { outcome, RELEASES } from "./support.ts";

const LANGUAGE = readFileSync("tests/fixtures/run/language.js", "utf8");

async function printedByNode(source: string): Promise<string[]> {
  const output = [];
  runInNewContext(source, { print: (...values) => void output.push(values.map(String).join(" ")) });
  await new Promise(setImmediate);
  return output;
}

const FORMS = [{}, { reads: "unoptimized" }, { reads: "optimized", mode: "best" }] as const;
for (const v8 of RELEASES) {
  test(`the language runs as on Node, as V8 ${v8} compiles it`, async () => {
    const expected = await printedByNode(LANGUAGE);
    for (const form of FORMS) {
      for (const record of [false, true]) {
        const { output, thrown, stopped } = await outcome(LANGUAGE, {
          options: { v8, ...form },
          record,
        });
        assert.deepEqual(
          { output, thrown, stopped },
          { output: expected, thrown: undefined, stopped: undefined },
        );
      }
    }
  });
}

test("acorn, interpreted, parses a file to the same tree", async () => {
  const acorn = readFileSync(createRequire(import.meta.url).resolve("acorn"), "utf8");
  const call = `print(JSON.stringify(acorn.parse(${JSON.stringify(LANGUAGE)}, {ecmaVersion: 2022}), written))`;
  const written = (_, value) => (typeof value === "bigint" ? `${value}n` : value);
  const calls = [
    `const written = (_, value) => typeof value === "bigint" ? value + "n" : value; ${call}`,
  ];
  const { output, thrown } = await outcome(acorn, { calls, limits: { seconds: 600 } });
  assert.equal(thrown, undefined);
  assert.equal(output[0], JSON.stringify(parse(LANGUAGE, { ecmaVersion: 2022 }), written));
});

test("resources are disposed of in reverse, and a second error suppresses the first", async () => {
  const { output } = await outcome(`
    const resource = (name) => ({ [Symbol.dispose]() { print(name); if (name === "b") throw 1; } });
    try { using a = resource("a"), b = resource("b"), c = null; throw 2; }
    catch (both) { print(both.name, both.error, both.suppressed); }
    (async () => { { await using d = { async [Symbol.asyncDispose]() { print("d"); } }; } print("after"); })();
    print("end");`);
  assert.deepEqual(output, ["b", "a", "SuppressedError 1 2", "d", "end", "after"]);
});

const TOP_LEVEL = `const scale = 3; let seen = 0; var plain = 2;
  function unused(x) { return x * scale + seen++; }
  class Box { size = 4; }`;
for (const kind of ["script", "commonjs", "module"] as const) {
  test(`a call sees the top level of a ${kind}`, async () => {
    const source =
      kind === "module" ? `${TOP_LEVEL} export let late = await 5;` : `${TOP_LEVEL} let late = 5;`;
    const calls = ["[unused(plain), unused(1), seen, new Box().size, late]"];
    for (const form of FORMS) {
      const { phases } = await outcome(source, { sourceOptions: { kind }, options: form, calls });
      assert.equal(phases[1]?.result, "[ 6, 4, 2, 4, 5 ]");
    }
  });
}

test("a promise that a call gives is followed, and so is a module's", async () => {
  const source = "async function f(ok) { await 0; if (ok) return 7; throw new Error('late'); }";
  assert.equal((await outcome(source, { calls: ["f(true)"] })).phases[1].result, "7");
  assert.equal((await outcome(source, { calls: ["f(false)"] })).thrown, "Error: late");
  const module = await outcome(`${source} await f(false);`, { sourceOptions: { kind: "module" } });
  assert.equal(module.thrown, "Error: late");
});

test("console.log writes objects as they were then, in Node's way", async () => {
  const { output } = await outcome(`
    class Point { x = 1; get y() { print("ran"); } }
    const list = [1, "two", { three: [3n] }];
    console.log("text", list, new Point(), new Map([["k", new Set([1])]]), () => {}, /a/g);
    list.length = 1; list.self = list;
    console.log(list, { get a() { print("ran"); }, "b-c": Symbol("s") }, new Uint8Array(2), new TypeError("no"));`);
  assert.deepEqual(output, [
    "text [ 1, 'two', { three: [ 3n ] } ] Point { x: 1 } Map(1) { 'k' => Set(1) { 1 } } [Function (anonymous)] /a/g",
    "[ 1, self: [Circular] ] { a: [Getter], 'b-c': Symbol(s) } Uint8Array(2) [ 0, 0 ] TypeError: no",
  ]);
});

test("a closure has its name and length, and the arguments that a built-in passes", async () => {
  const source = `
    const all = [function () { return arguments.length; }, function one(a) { return arguments.length; },
      (a, b, ...c) => c.length, { __proto__(a, b, c) { return c; } }.__proto__, function* four(a, b, c, d) {}, class { constructor(a) {} }];
    for (const each of all) print(each.name, each.length, Object.hasOwn(each, "prototype"));
    for (const each of all.slice(0, 4)) print([7].map(each));`;
  assert.deepEqual((await outcome(source)).output, await printedByNode(source));
});
