import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInThisContext } from "node:vm";
import { outcome } from "./support.ts";

const ESCAPES = readFileSync("tests/fixtures/run/escapes.js", "utf8");

for (const record of [false, true]) {
  test(`every way out is closed${record ? ", also while recording" : ""}`, async () => {
    const { output, thrown, stopped } = await outcome(ESCAPES, { record });
    assert.deepEqual([thrown, stopped], [undefined, undefined]);
    assert.deepEqual(
      output.filter((line) => !line.endsWith(" closed")),
      [],
    );
    assert.equal(output.at(-1), "a replaced built-in closed");
  });
}

test("the probes do find a way out where there is one", () => {
  const [probes] = ESCAPES.split('check("a caller"');
  const output = [];
  runInThisContext(`(print) => { ${probes} }`)((...words) => output.push(words.join(" ")));
  assert.deepEqual(
    output.filter((line) => !line.endsWith(" OPEN")),
    [],
  );
});

test("the globals are ECMAScript's, console.log and print", async () => {
  const { output } = await outcome(
    "print(Reflect.ownKeys(globalThis)); print(Object.keys(console))",
  );
  const { runInNewContext } = await import("node:vm");
  const standard = new Set(runInNewContext("Reflect.ownKeys(globalThis)"));
  assert.deepEqual(
    output[0].split(",").filter((name) => !standard.has(name)),
    ["print"],
  );
  assert.equal(output[1], "log");
});

test("each run has a fresh realm", async () => {
  await outcome("Array.prototype.marked = leaked = 1");
  assert.deepEqual((await outcome("print([].marked, typeof leaked)")).output, [
    "undefined undefined",
  ]);
});

test("what an earlier run left waiting never enters a later one", async () => {
  await outcome(`const cell = new Int32Array(new SharedArrayBuffer(4));
    for (let wait = 1; wait < 10000; wait += 10) Atomics.waitAsync(cell, 0, 0, wait).value.then(print);`);
  const calls = Array(20).fill("for (const start = Date.now(); Date.now() - start < 10; );");
  assert.deepEqual((await outcome("", { calls })).output, []);
});

test("what cannot be run says why, even if the program hides the error", async () => {
  assert.match((await outcome("eval('1')")).thrown, /^EvalError: .* made from a string/);
  assert.match((await outcome("try { Function('') } catch {}")).notes[0], /made from a string/);
  assert.match((await outcome("import('node:fs').catch(print)")).output[0], /cannot import/);
  const commonjs = await outcome("require('node:fs')", { sourceOptions: { kind: "commonjs" } });
  assert.match(commonjs.thrown, /cannot require/);
  for (const line of [
    "import 'node:fs'",
    "import a from 'a'",
    "export * from 'a'",
    "export { b } from 'a'",
  ]) {
    const { stopped, output } = await outcome(`${line}; print(1)`, {
      sourceOptions: { kind: "module" },
    });
    assert.match(stopped, /cannot import/);
    assert.deepEqual(output, []);
  }
});

const STUBBORN = (work: string) => `print("before");
  for (;;) try { new Promise(() => { ${work} }).catch(() => print("caught")); } catch { print("caught"); } finally { print("finally"); }`;

for (const [limit, work, limits, message] of [
  ["steps", "for (;;);", { steps: 5000 }, "5,000 bytecodes"],
  [
    "time",
    "for (;;) 'x'.repeat(1e5).split('');",
    { seconds: 0.2, steps: 1e9, megabytes: 1000 },
    "0.2 seconds",
  ],
  ["memory", "for (;;) [{}, {}];", { megabytes: 1, seconds: 60 }, "1 MB"],
] as const) {
  test(`the limit on ${limit} cannot be caught, and keeps the steps so far`, async () => {
    const { output, stopped, steps } = await outcome(STUBBORN(work), { record: true, limits });
    assert.ok(stopped.includes(`limit of ${message}`), stopped);
    assert.deepEqual(output, ["before"]);
    assert.ok(steps > 20);
  });
}

test("endless promise jobs and endless output meet a limit too", async () => {
  const jobs = await outcome("(function again() { Promise.resolve().then(again); })()", {
    limits: { steps: 1e4 },
  });
  assert.match(jobs.stopped, /10,000 bytecodes/);
  const output = await outcome("for (;;) print('x'.repeat(1e4))", { limits: { megabytes: 1 } });
  assert.match(output.stopped, /1 MB/);
});

test("a built-in that hangs is killed, and the next run is unharmed", async () => {
  const source = "print('before'); /(a+)+b/.test('a'.repeat(99))";
  const { output, stopped, steps } = await outcome(source, {
    record: true,
    limits: { seconds: 0.5 },
  });
  assert.match(stopped, /inside a built-in/);
  assert.deepEqual(output, ["before"]);
  assert.ok(steps > 10);
  assert.deepEqual((await outcome("print(1)")).output, ["1"]);
});

test("runaway recursion is a RangeError, by whatever route", async () => {
  const { output, thrown } = await outcome(
    `
    const routes = [function f() { f(); }, function f() { f.call(); }, function f() { new f(); },
      function f() { [0].map(f); }, () => ({ get x() { return this.x; } }).x, () => [...(function* g() { yield* g(); })()]];
    for (const route of routes) try { route(); } catch (error) { print(error instanceof RangeError); }
    print((function depth(n) { return n && 1 + depth(n - 1); })(9000));
    routes[0]();`,
    { limits: { seconds: 60 } },
  );
  assert.deepEqual(output, [...Array(6).fill("true"), "9000"]);
  assert.equal(thrown, "RangeError: Maximum call stack size exceeded");
});

test("a closure called at the very end of the host's stack ends the run in order", async () => {
  const { output, stopped } = await outcome(
    `
    for (let depth = 500; ; depth += 47) {
      let call = () => 1;
      for (let i = 0; i < depth; i++) call = Function.prototype.call.bind(Array.prototype.map, [0], call);
      try { call(); } catch (error) { print(error instanceof RangeError); break; }
    }`,
    { limits: { seconds: 120 } },
  );
  if (stopped) assert.match(stopped, /the host's stack/);
  else assert.deepEqual(output, ["true"]);
  assert.deepEqual((await outcome("print(1)")).output, ["1"]);
});
