import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import {
  borescope,
  COMMAND,
  file,
  folder,
  jsonLines,
  nodePrints,
  SUM,
  sumListing,
} from "../support.ts";

const sum = file("sum.js", SUM);

test("each file has a line and a fresh realm, and one that fails lets the others go on", () => {
  const files = [
    file("a.js", "Object.prototype.mark = 1; Promise.resolve(2).then(print); print(1, [2, 3])"),
    file("broken.js", "let = = 1"),
    file("throws.js", "console.log(typeof mark, { a: [1] }); throw new RangeError('no')"),
    "missing.js",
  ];
  const { lines, status, stderr } = jsonLines(["run", ...files]);
  assert.deepEqual(
    lines.map((line) => line.file),
    files,
  );
  assert.deepEqual([lines[0].output, "thrown" in lines[0]], [["1 2,3", "2"], false]);
  assert.match(lines[1].error, /^broken\.js:1:\d+: error/);
  assert.deepEqual(
    [lines[2].output, lines[2].thrown],
    [["undefined { a: [ 1 ] }"], "RangeError: no"],
  );
  assert.match(lines[3].error, /no such file/);
  assert.match(stderr, /throws\.js: Uncaught RangeError: no/);
  assert.equal(status, 1);
});

test("a call's result is printed, from source, TypeScript, standard input and a dump", () => {
  const typed = file("typed.ts", "export function sum(n: number): number { return n * 2; }");
  const dump = file("sum.txt", sumListing());
  for (const [args, input] of [
    [[sum, "--call", "sum(5)"]],
    [[sum, "--arg", "a0=2 + 3"]],
    [[typed, "--function", "sum", "--arg", "a0=5"]],
    [["-", "--call", "sum(5)"], `\ufeff${SUM.replaceAll("\n", "\r\n")}`],
    [[dump, "--arg", "a0=5"]],
    [[dump, "--call", "sum(4) + 4"]],
    [[sum, "--call", "sum(5)", "--node", process.execPath]],
  ]) {
    const { stdout, status } = borescope(["run", ...args], input);
    assert.deepEqual([stdout, status], ["10\n", 0], `${args}`);
  }
});

test("each form of the bytecode gives the result, and the optimized ones in fewer steps", () => {
  const [plain, v8, best] = [["--no-optimize"], [], ["--mode", "best"]].map(
    (form) => jsonLines(["run", sum, "--call", "sum(5)", ...form]).lines[0],
  );
  assert.deepEqual([plain.result, v8.result, best.result], ["10", "10", "10"]);
  assert.ok(plain.bytecodes > v8.bytecodes && v8.bytecodes >= best.bytecodes);
});

test("a listing stops where it lacks something, and says what", () => {
  const stopped = (listing) => jsonLines(["run", "-", "--arg", "a0=[7]"], listing).lines[0];
  assert.equal(stopped("LdaZero\nGetKeyedProperty a0, [0]\nReturn").result, "7");
  assert.match(stopped("LdaConstant [0]\nReturn").error, /offset 0: .* does not have constant 0/);
  const compiled = (body) =>
    borescope(["compile", "-", "--function", "f"], `function f(a) { ${body} } f()`).stdout;
  assert.match(stopped(compiled("return () => 1")).error, /does not have the inner function/);
  assert.match(stopped(compiled("return [1, 2]")).error, /does not show what is in constant 0/);
});

test("a number that V8 printed is taken as it stands, with a note", () => {
  const source = "function half(n) { return n * 0.50000001; } half(1)";
  const dump = nodePrints("--print-bytecode", "--print-bytecode-filter=half", "-e", source);
  const [{ result, notes }] = jsonLines(["run", "-", "--arg", "a0=3"], dump).lines;
  assert.equal(result, "1.5");
  assert.match(notes[0], /took 0\.5 from the listing/);
});

test("a limit keeps the output so far", () => {
  const endless = file("endless.js", "print('before'); for (;;) try { for (;;); } catch {}");
  for (const [flag, value, said] of [
    ["--max-steps", "5000", /limit of 5,000 bytecodes/],
    ["--max-seconds", "0.3", /limit of 0.3 seconds/],
  ]) {
    const { stdout, stderr, status } = borescope(["run", endless, flag, value]);
    assert.deepEqual([stdout, status], ["before\n", 1]);
    assert.match(stderr, said);
  }
});

/** The sandbox is the command's only child. */
async function sandboxOf({ pid }) {
  for (;;) {
    const child = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").trim();
    if (child) return child;
    await new Promise((resume) => setTimeout(resume, 20));
  }
}

const hasProc = existsSync(`/proc/${process.pid}/task/${process.pid}/children`);
test("Ctrl-C stops a run, and the sandbox has none of the environment", {
  skip: !hasProc,
}, async () => {
  const hangs = file("hangs.js", "/(a+)+b/.test('a'.repeat(99))");
  const args = [COMMAND, "run", hangs, sum, "--max-seconds", "600", "--format", "json"];
  const command = spawn(process.execPath, args, {
    cwd: folder,
    env: { ...process.env, PRIVATE: "1" },
  });
  const [printed, closed] = [text(command.stdout), once(command, "close")];
  const sandbox = await sandboxOf(command);
  while (!readFileSync(`/proc/${sandbox}/cmdline`, "utf8").includes("sandbox.js"));
  const environment = readFileSync(`/proc/${sandbox}/environ`, "utf8");
  command.kill("SIGINT");
  assert.deepEqual(await closed, [1, null]);
  assert.equal(JSON.parse(await printed).error, "The run was stopped.");
  assert.doesNotMatch(environment, /PRIVATE/);
  assert.equal(existsSync(`/proc/${sandbox}`), false);
});

test("the command closes every way out, for each kind of file", () => {
  const escapes = file("escapes.js", readFileSync("tests/fixtures/run/escapes.js"));
  for (const kind of ["script", "commonjs", "module"]) {
    const [{ output }] = jsonLines(["run", escapes, "--kind", kind]).lines;
    assert.deepEqual(
      output.filter((line) => !line.endsWith(" closed")),
      [],
    );
    assert.equal(output.at(-1), "a replaced built-in closed");
  }
});

test("no other command runs anything", () => {
  const source = `require("fs").writeFileSync("ran", ""); print("r" + "an!"); for (;;);`;
  const path = file("effects.cjs", source);
  const commands = ["compile", "list", "optimize", "liveness", "graph", "loops", "link"];
  for (const args of [...commands.map((name) => [name, path]), ["diff", path, path]]) {
    const { stdout, stderr, status } = borescope([...args, "--function", "#1"]);
    assert.equal(status, 0, stderr);
    assert.doesNotMatch(stdout + stderr, /^ran!$/m);
  }
  assert.match(borescope(["run", path]).stderr, /cannot require/);
  assert.equal(existsSync(join(folder, "ran")), false);
});

test("--run gives the graph the run's feedback, and leaves standard output to it", () => {
  const choice = file("choice.js", "print('hi'); function f(a) { return a > 0 ? a * 2 : a - 1; }");
  const titles = (...args) => {
    const { lines, stderr } = jsonLines(["graph", choice, "--function", "f", "--run", ...args]);
    assert.match(stderr, /^hi$/m);
    return lines[0].nodes.map((node) => node.title).join("\n");
  };
  assert.match(titles("--call", "f(1)"), /SpeculativeNumberMultiply\[SignedSmall\]/);
  assert.match(titles("--arg", "a0=1.5"), /SpeculativeNumberMultiply\[Number\]/);
  assert.match(titles("--call", "f(1)"), /^Deoptimize/m);
  assert.doesNotMatch(titles("--call", "f(1), f(-1)"), /^Deoptimize/m);
});

test("loops --run takes --arg for the call and for the count", () => {
  const [{ loops }] = jsonLines([
    "loops",
    sum,
    "--function",
    "sum",
    "--run",
    "--arg",
    "a0=7",
  ]).lines;
  assert.equal(loops[0].trips.value, 7);
});

test("misuse is explained", () => {
  const two = file("two.js", "function a() {} function b() {}");
  for (const [args, said, status = 2] of [
    [["run", sum, "--call", "sum("], /the call does not parse/],
    [["run", sum, "--call", "1", "--arg", "a0=1"], /takes no --arg/],
    [["run", two, "--arg", "a0=1"], /choose one with --function/],
    [["run", sum, "--max-steps", "0"], /above 0/],
    [["graph", sum, "--call", "sum(1)"], /needs --run/],
    [["graph", sum, "--run", "--call", "sum(1e9)", "--max-steps", "99"], /limit of 99/, 1],
  ]) {
    const result = borescope(args);
    assert.match(result.stderr, said);
    assert.deepEqual([result.stdout, result.status], ["", status]);
  }
});
