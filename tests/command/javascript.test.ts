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

const REAL = ["--node", process.execPath];

test("a function that nothing calls has bytecode, though a real Node gives it none", () => {
  const path = file("skips.js", "function outer() {\n  function unused() {}\n}");
  assert.ok(listed(path).includes("unused:2"));
  const { status, stderr } = borescope(["list", path, ...REAL]);
  assert.equal(status, 0);
  assert.equal(
    stderr,
    "skips.js:2: warning: V8 gave unused no bytecode, since nothing can call it\n",
  );
});

test("a syntax error is shown in place, as the kind of file that got furthest sees it", () => {
  const path = file("wrong.js", 'import a from "a";\n\tlet b = = 1;');
  for (const flags of [[], REAL]) {
    const { status, stderr } = borescope(["list", path, ...flags]);
    assert.equal(status, 1);
    assert.match(
      stderr,
      /^wrong\.js:2:10: error: .*Unexpected token.*\n {2}\tlet b = = 1;\n {2}\t {8}\^\n$/,
    );
  }
});

test("the built-in compiler answers as the running Node does, in the same order", () => {
  const source = `${SUM}class A extends Object { x = 1; static z = 2; get y() { return sum(this.x) } }
    const p = { q: {} }; p.q.walk = async function () { for (const a of new A()) await a; };`;
  for (const kind of ["script", "commonjs", "module"]) {
    for (const command of ["list", "liveness", "optimize"]) {
      const args = [command, file("same.js", source), "--kind", kind];
      const [ours, real] = [args, [...args, ...REAL]].map((each) => jsonLines(each).lines);
      assert.ok(ours.length >= 6);
      assert.deepEqual(ours, real, `${command} ${kind}`);
    }
  }
});

test("a function is found by its inferred name, or by the end of that", () => {
  const path = file("inferred.js", "var p = { q: {} };\np.q.walk = function () {};");
  for (const flags of [[], REAL]) {
    for (const name of ["walk", "q.walk", "p.q.walk"]) {
      assert.deepEqual(listed(path, "--function", name, ...flags), ["p.q.walk:2"]);
    }
  }
});

test("a name with a line break keeps to its row", () => {
  const path = file("break.js", 'x = { "two\\nlines"() {} };');
  for (const flags of [[], REAL]) {
    const rows = borescope(["list", path, ...flags])
      .stdout.trimEnd()
      .split("\n");
    assert.equal(rows.length, 3);
    assert.match(rows[2], /^#2 two\\nlines /);
  }
});

test("a listing is read as one, whatever its file is called", () => {
  assert.deepEqual(
    jsonLines(["list", file("dump.js", sumListing())]).lines.map(({ name }) => name),
    ["sum"],
  );
});

test("TypeScript compiles as if its types were spaces", () => {
  const typed = "function f(a: number): number { return a + 1 }";
  const blank = "function f(a        )         { return a + 1 }";
  const code = (path: string) => jsonLines(["compile", path, "--function", "f"]).lines[0].code;
  assert.deepEqual(code(file("typed.ts", typed)), code(file("blank.js", blank)));
});

test("compile goes on after a file that does not compile", () => {
  const files = [file("bad.js", "let let;"), "missing.js", file("sum.js", SUM)];
  const { status, lines } = jsonLines(["compile", ...files, "--function", "sum", "--v8", "13.6"]);
  assert.equal(status, 1);
  assert.deepEqual(
    lines.map((line) => [line.file, "error" in line]),
    files.map((name) => [name, name !== "sum.js"]),
  );
  const unoptimized = jsonLines(["compile", "sum.js", "--function", "sum", "--no-optimize"]);
  assert.ok(unoptimized.lines[0].code.length > lines[2].code.length);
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

test("nesting that would overflow a parser is an error, not a crash", () => {
  const path = file("deep.js", "[".repeat(200_000));
  const [ours, real] = [[], REAL].map((flags) => borescope(["list", path, ...flags]));
  assert.deepEqual([ours.status, real.status], [1, 1]);
  assert.match(ours.stderr, /^deep\.js:1:\d+: error: .*nest/);
  assert.match(real.stderr, /^borescope: .* could not compile it: RangeError/);
});
