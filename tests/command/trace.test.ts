import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { borescope, COMMAND, file, folder, jsonLines, nodePrints } from "./support.ts";

const cart = file("app/my cart.js", readFileSync("tests/fixtures/deopts/cart.js"));
const main = file(
  "app/main.js",
  `require("node:v8").setFlagsFromString("--allow-natives-syntax");
  require("./my cart.js");
  console.log(JSON.stringify([process.argv.slice(2), process.execArgv]));
  require("node:child_process").fork(require.resolve("./idle.js"));
  new (require("node:worker_threads").Worker)(require.resolve("./idle.js"));
  process.exitCode = 7;`,
);
file("app/idle.js", "");

const CART = [
  ["total", 9],
  ["total", 7],
  ["price", 2],
];

function places(...args: string[]) {
  const { lines, stderr } = jsonLines(["deopts", ...args, "--function", "total"]);
  assert.equal(stderr, "");
  return lines.map(({ name, line }) => [name, line]);
}

test("a log of the running Node leads to the source's lines", () => {
  for (const flag of ["--trace-deopt", "--trace-deopt-verbose"]) {
    const printed = nodePrints("--allow-natives-syntax", flag, cart);
    const log = file("log.txt", printed);
    assert.deepEqual(places(log, cart, "--v8", process.versions.v8), CART);
    const fromPowerShell = Buffer.from(`\ufeff${printed}`.replaceAll("\n", "\r\n"), "utf16le");
    assert.deepEqual(
      places(file("log.txt", fromPowerShell), cart, "--v8", process.versions.v8),
      CART,
    );
  }
  assert.match(borescope(["deopts", "log.txt", cart]).stdout, /sum = 2000000000/);
});

test("a file with no deoptimization says how to make a log", () => {
  const { status, stderr } = borescope(["deopts", cart]);
  assert.equal(status, 1);
  assert.match(stderr, /--trace-deopt-verbose/);
});

test("trace passes the program's arguments, output and status through, and leaves nothing", () => {
  const TMPDIR = join(folder, "temporary");
  mkdirSync(TMPDIR);
  const before = readdirSync(folder, { recursive: true });
  const args = ["trace", main, "--no-open", "--function", "total", "--", "--format", "a b"];
  const { status, stdout, stderr } = borescope(args, "", { TMPDIR });
  // V8 itself may print this line when a traced worker starts.
  const own = stdout.replace(/Concurrent recompilation has been disabled for tracing\.\n$/, "");
  assert.deepEqual([status, own], [7, '[["--format","a b"],[]]\n']);
  assert.match(
    stderr,
    /expected \{cents, qty\}, first made at .*my cart\.js:12\n +found +\{qty, cents\}/,
  );
  assert.deepEqual(readdirSync(folder, { recursive: true }), before);
});

test("the folder of a trace opens again, and has turbo traces only for --function", async () => {
  const turbo = () => readdirSync(join(folder, "out")).filter((name) => name.startsWith("turbo"));
  borescope(["trace", main, "--no-open", "--out", "out", "--function", "total"]);
  assert.equal(turbo().length, 3);
  borescope(["trace", main, "--no-open", "--out", "out"]);
  assert.deepEqual(turbo(), []);
  assert.deepEqual(places("out"), CART);

  const server = spawn(process.execPath, [COMMAND, "out", "--port", "0", "--no-open"], {
    cwd: folder,
  });
  try {
    const url = new URL("api/trace", String((await once(server.stdout, "data"))[0]));
    const files = await (await fetch(url)).json();
    assert.deepEqual(
      files.map(({ name }) => name),
      ["deopts.txt", "v8.log"],
    );
  } finally {
    server.kill();
  }
});

test("threads that deoptimize in turn each keep their log", () => {
  const threads = file(
    "app/threads.js",
    `const { Worker, isMainThread, workerData } = require("node:worker_threads");
    const { once } = require("node:events");
    require("node:v8").setFlagsFromString("--allow-natives-syntax");
    const deoptimize = (name) =>
      eval(\`function \${name}(x) { return x + 1; }
        %PrepareFunctionForOptimization(\${name}); \${name}(1); \${name}(2);
        %OptimizeFunctionOnNextCall(\${name}); \${name}(3); \${name}("a");\`);
    const start = (name) => new Worker(__filename, { workerData: name });
    if (!isMainThread) {
      const run = () => deoptimize(workerData);
      if (workerData === "inOuter") start("inInner").on("exit", run);
      else run();
    } else once(start("inOuter"), "exit").then(() => deoptimize("inMain"));`,
  );
  assert.equal(borescope(["trace", threads, "--no-open", "--out", "threads"]).status, 0);
  const names = jsonLines(["deopts", "threads"]).lines.map((line) => line.function);
  assert.deepEqual(names.filter((name) => /^in[A-Z]/.test(name)).sort(), [
    "inInner",
    "inMain",
    "inOuter",
  ]);
  assert.doesNotMatch(
    readFileSync(join(folder, "threads/deopts.txt"), "utf8"),
    /REGEXP|Instructions/,
  );
});

test("trace does not write over a file that is not its own", () => {
  file("theirs/v8.log", "mine");
  assert.equal(borescope(["trace", main, "--no-open", "--out", "theirs"]).status, 1);
  assert.equal(readFileSync(join(folder, "theirs/v8.log"), "utf8"), "mine");
});

test("a program that is interrupted is still reported", async () => {
  const server = file("app/server.js", `require("./main.js"); setInterval(() => {}, 1000);`);
  const command = spawn(process.execPath, [COMMAND, "trace", server, "--no-open"], { cwd: folder });
  await once(command.stdout, "data");
  command.kill("SIGINT");
  const [stderr, [status]] = await Promise.all([command.stderr.toArray(), once(command, "close")]);
  assert.equal(status, 130);
  assert.match(stderr.join(""), /total: overflow/);
});
