import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { truncateSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { FunctionSummary } from "../../cli/library/index.ts";
import manifest from "../../package.json" with { type: "json" };
import { borescope, COMMAND, file, folder, jsonLines, sumListing } from "./support.ts";

const sum = sumListing();
const named = (name: string) => sum.replaceAll("sum", name);
const dump = file("dump.txt", named("first") + named("twin") + named("twin"));

test("--help and --version", () => {
  assert.match(borescope(["--help"]).stdout, /Examples:\n {2}borescope app\.js/);
  assert.equal(borescope(["--version"]).stdout, `${manifest.version}\n`);
});

test("a usage error says what is wrong, and exits with 2", () => {
  const cases: [string[], RegExp][] = [
    [["grpah", dump], /no command "grpah"/],
    [["graph"], /missing required argument 'FILE'/],
    [["diff", dump], /two files, or one file and --against/],
    [["diff", dump, "--against", "13.6"], /needs its source/],
    [["graph", dump, "--colour"], /--colour/],
    [["list", dump, "--osr", "3"], /unknown option '--osr'/],
    [["graph", dump, "--osr", "x"], /--osr .* takes a whole number/],
    [["graph", dump, "--new-target", "x"], /--new-target .* takes a register/],
    [["liveness", dump, "--format", "svg"], /--format takes text\|json,/],
    [["optimize", dump, "--mode", "fast"], /--mode .* v8, best/],
    [["loops", dump, "--arg", "a0=ten"], /--arg .* takes a parameter/],
    [["list", dump, "--v8", "new"], /--v8/],
    [["--port", "70000"], /--port .* up to 65535/],
    [["link", dump], /choose from .*#0 first, #1 twin, #2 twin/],
  ];
  for (const [args, message] of cases) {
    const { status, stdout, stderr } = borescope(args);
    assert.deepEqual([status, stdout], [2, ""], args.join(" "));
    assert.match(stderr, message);
  }
});

test("--function takes a name, an index or a line", () => {
  const indexes = (wanted: string) =>
    jsonLines(["list", dump, "--function", wanted]).lines.map(({ index }) => index);
  assert.deepEqual(indexes("twin"), [1, 2]);
  assert.deepEqual(indexes("#2"), [2]);
  assert.deepEqual(indexes(`:${sum.split("\n").length + 3}`), [1]);

  const { status, stderr } = borescope(["list", dump, "--function", "#3"]);
  assert.equal(status, 1);
  assert.match(stderr, /dump\.txt has no function #3/);
});

test("--v8 overrides the recognised version", () => {
  const [summary] = jsonLines<FunctionSummary>(
    ["list", "-", "--v8", "12.4"],
    "LdaZero\nReturn",
  ).lines;
  assert.equal(summary?.v8, "12.4");
});

test("a function that cannot be read gets a caret, and the others go on", () => {
  const text = named("before") + named("broken").replace("LdaZero", "LdaZorro") + named("after");
  const { status, stderr, lines } = jsonLines(["liveness", file("broken.txt", text)]);
  assert.equal(status, 1);
  assert.deepEqual(
    lines.map(({ name, error }) => [name, error !== undefined]),
    [
      ["before", false],
      ["broken", true],
      ["after", false],
    ],
  );

  const [message = "", excerpt = "", caret = ""] = stderr.split("\n");
  const line = text.split("\n").findIndex((each) => each.includes("LdaZorro")) + 1;
  assert.match(message, new RegExp(`^broken\\.txt:${line}:\\d+: error: .*LdaZorro`));
  assert.equal(caret.indexOf("^"), excerpt.indexOf("LdaZorro"));
});

test("the caret stays under its word with colour escapes, or carriage returns for line ends", () => {
  const text = "LdaZero // first\r\x1b[1mStar\x1b[0m oops!\rReturn\r";
  const { stderr } = jsonLines(["liveness", file("odd.txt", text)]);
  const [message = "", excerpt = "", caret = ""] = stderr.split("\n");
  assert.match(message, /^odd\.txt:2:14: error: /);
  assert.equal(caret.indexOf("^"), excerpt.indexOf("oops"));
});

test("warnings go to standard error, and do not fail the command", () => {
  const { status, stderr, lines } = jsonLines(["liveness", "-"], "LdaZero\nStar r0");
  assert.deepEqual([status, lines.length], [0, 1]);
  assert.match(stderr, /^<stdin>:\d+:\d+: warning: .*Return/m);
});

test("a file that is missing, empty or too large is refused", () => {
  truncateSync(join(folder, file("huge.txt", "")), 300 * 2 ** 20);
  const cases = {
    "missing.txt": /no such file/,
    "-": /No bytecode/,
    "huge.txt": /limit of 256 MB/,
    ".": /directory/,
  };
  for (const [path, message] of Object.entries(cases)) {
    const { status, stderr } = borescope(["list", path]);
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
});

test("a byte order mark says how the file is encoded", () => {
  const marked = `\ufeff${sum.replaceAll("\n", "\r\n")}`;
  const littleEndian = Buffer.from(marked, "utf16le");
  const expected = borescope(["graph", "-"], sum).stdout;
  assert.match(expected, /JSLessThan/);
  for (const bytes of [Buffer.from(marked), littleEndian, Buffer.from(littleEndian).swap16()]) {
    assert.equal(borescope(["graph", "-"], bytes).stdout, expected);
  }
});

test("a name cannot send control characters to the terminal", () => {
  assert.match(borescope(["list", "-"], named("a\u009b2J\u0007")).stdout, /^#0 a\\u009b2J\\u0007 /);
});

test("a closed pipe ends the command quietly", async () => {
  const many = file("many.txt", sum.repeat(500));
  const child = spawn(process.execPath, [COMMAND, "graph", many], { cwd: folder });
  child.stdout.once("data", () => child.stdout.destroy());
  const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
  assert.deepEqual([status, stderr], [0, []]);
});
