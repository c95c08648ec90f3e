import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { FunctionSummary } from "../../cli/library/index.ts";
import { borescope, file, folder, jsonLines, SUM, sumListing } from "./support.ts";

function listed(path: string, ...flags: string[]): string[] {
  const { lines } = jsonLines(["list", path, ...flags]);
  return lines.map(({ name, line }) => `${name}:${line}`).sort();
}

test("a lone function is shown, whatever kind of file holds it", () => {
  assert.deepEqual(listed(file("lone.js", SUM), "--kind", "script"), [":1", "sum:1"]);
  assert.deepEqual(listed(file("lone.mjs", SUM)), [":1", "sum:1"]);
  assert.deepEqual(listed(file("lone.cjs", SUM)), [":1", ":1", "sum:1"]);
});

test("functions come in the file's order", () => {
  const source = "function a() { return function b() {} }\nfunction c() {}\nfunction d() {}";
  const path = file("order.js", source);
  for (const command of [
    ["list", path, "--kind", "script"],
    ["diff", path, path, "--kind", "script"],
  ]) {
    assert.deepEqual(
      jsonLines(command).lines.map(({ name }) => name),
      ["", "a", "b", "c", "d"],
    );
  }
  assert.match(borescope(["link", path]).stderr, / a, #\d b, #\d c, #\d d/);
});

test("the bytecode is V8's normal bytecode", () => {
  const [ours] = jsonLines<FunctionSummary>([
    "list",
    file("sum.js", SUM),
    "--function",
    "sum",
  ]).lines;
  assert.equal(ours?.bytes, Number(/Bytecode length: (\d+)/.exec(sumListing())?.[1]));
});

test("the file is never run", () => {
  const source = 'require("fs").writeFileSync("ran", ""); function f() {} f();';
  for (const kind of ["script", "commonjs", "module"]) {
    assert.ok(listed(file("effect.js", source), "--kind", kind).includes("f:1"));
  }
  assert.equal(existsSync(join(folder, "ran")), false);
});

test(":LINE selects the functions that start there, or else the innermost around it", () => {
  const path = file(
    "lines.js",
    "#!/usr/bin/env node\r\nconst größe = (a) =>\r\n  a.map(function (b) {\r\n    return b;\r\n  });\r\n",
  );
  assert.deepEqual(listed(path, "--function", ":2"), ["größe:2"]);
  assert.deepEqual(listed(path, "--function", ":4"), [":3"]);
  assert.deepEqual(listed(path, "--function", "größe"), ["größe:2"]);
});

test("the user is told of a function that V8 skipped", () => {
  const path = file("skips.js", "function outer() {\n  function unused() {}\n}");
  const { status, stderr } = borescope(["list", path]);
  assert.equal(status, 0);
  assert.equal(
    stderr,
    "skips.js:2: warning: V8 gave unused no bytecode, since nothing can call it\n",
  );
});

test("a syntax error is shown in place, as the kind of file that got furthest sees it", () => {
  const { status, stderr } = borescope([
    "list",
    file("wrong.js", 'import a from "a";\n\tlet b = = 1;'),
  ]);
  assert.equal(status, 1);
  assert.equal(
    stderr,
    "wrong.js:2:10: error: SyntaxError: Unexpected token '='\n  \tlet b = = 1;\n  \t        ^\n",
  );
});

test("JavaScript comes from standard input when its kind is stated", () => {
  assert.equal(jsonLines(["liveness", "-", "--kind", "script"], SUM).lines[1]?.name, "sum");
});

test("--node names the Node that compiles", () => {
  const path = file("sum.js", SUM);
  assert.deepEqual(listed(path, "--node", process.execPath), [":1", ":1", "sum:1"]);
  const { status, stderr } = borescope(["list", path, "--node", "./no-node"]);
  assert.deepEqual(
    [status, stderr],
    [1, "borescope: cannot run ./no-node: no such file or directory\n"],
  );
});

test("nesting that overflows V8's parser is an error, not a crash", () => {
  const { status, stderr } = borescope(["list", file("deep.js", "[".repeat(200_000))]);
  assert.equal(status, 1);
  assert.match(stderr, /^borescope: .* could not compile it: RangeError/);
});
