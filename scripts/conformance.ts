// npm run conformance -- NODE FILE...: measures agreement with a real Node.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { build } from "./build/steps.ts";
import { type Capture, captureScript, captureUnits } from "./conformance/capture.ts";
import { saveFixture } from "./conformance/fixtures.ts";
import { Tally } from "./conformance/tally.ts";
import { splitIntoUnits } from "./conformance/units.ts";
import { announce, fail, findOnPath } from "./setup/process.ts";
import { select } from "./setup/selection.ts";

const USAGE = `Usage: npm run conformance -- NODE FILE... [OPTION]...
  --only compiler,optimizer,liveness,graph   these checks
  --every N        liveness and graph: every Nth function; compiler: every Nth file
  --match REGEXP   liveness and graph: functions whose OFFSET-NAME matches; compiler: files
  --run NAME       run each file as a script, and check each compilation of NAME (* for all)
  --save FOLDER    write what V8 gave as fixtures, and check nothing
  --min PERCENT    exit with 1 if a figure is below this
  --dev            use the unoptimized build of the engine
For the compiler alone, a FILE may be a checkout of tc39/test262.`;

/** TurboFan takes minutes over a library's outermost function. */
const MAX_UNIT_LENGTH = 20_000;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string" },
    every: { type: "string", default: "1" },
    match: { type: "string", default: "" },
    run: { type: "string" },
    save: { type: "string" },
    min: { type: "string", default: "0" },
    dev: { type: "boolean", default: false },
  },
});
const fromCaller = (path: string) => resolve(process.env.INIT_CWD ?? ".", path);
const [named = "", ...rest] = positionals;
const node = findOnPath(named) ?? fromCaller(named);
const files = rest.map(fromCaller);
const every = Number(options.every);
if (files.length === 0 || !(every >= 1) || !(Number(options.min) >= 0)) fail(USAGE);
for (const path of [node, ...files]) if (!existsSync(path)) fail(`There is no file ${path}`);

function* capturesOf(file: string): Generator<Capture> {
  const source = readFileSync(file, "utf8");
  if (options.run !== undefined) return yield* captureScript(node, source, options.run);
  const units = splitIntoUnits(source)
    .filter(
      ({ id, source }) => source.length <= MAX_UNIT_LENGTH && new RegExp(options.match).test(id),
    )
    .filter((_, index) => index % every === 0);
  let captured = 0;
  for (const capture of captureUnits(node, units)) {
    captured += 1;
    yield capture;
  }
  announce(`${basename(file)}: captured ${captured} of ${units.length} functions`);
}

function save(folder: string): void {
  for (const file of files) {
    for (const capture of capturesOf(file)) saveFixture(folder, basename(file, ".js"), capture);
  }
}

async function measure(checks: string[]): Promise<number[]> {
  // The checks import the engine, so they load once it is built.
  build({ dev: options.dev, steps: ["wasm"] });
  const { measureCompiler } = await import("./conformance/corpus.ts");
  const { measureOptimizer } = await import("./conformance/optimizer.ts");
  const { graphFault, livenessFault } = await import("./conformance/turbofan.ts");

  const versions = '"Node " + process.versions.node + ", V8 " + process.versions.v8';
  process.stdout.write(execFileSync(node, ["-p", versions]));
  const optimizes = checks.includes("optimizer") && options.run === undefined;
  const compiles = checks.includes("compiler") && options.run === undefined;
  const shares = [
    ...(compiles ? measureCompiler(node, files, every, new RegExp(options.match)) : []),
    ...(optimizes ? await measureOptimizer(node, files) : []),
  ];

  const traced = Object.entries({ liveness: livenessFault, graph: graphFault })
    .filter(([name]) => checks.includes(name))
    .map(([name, faultIn]) => ({ faultIn, tally: new Tally(`${name}, identical to V8`) }));
  for (const file of traced.length > 0 ? files : []) {
    for (const capture of capturesOf(file)) {
      const subject = `${basename(file)} ${capture.id}`;
      for (const { tally, faultIn } of traced) tally.judge(subject, () => faultIn(capture));
    }
  }
  return [...shares, ...traced.map(({ tally }) => tally.report())];
}

if (options.save !== undefined) {
  save(fromCaller(options.save));
} else {
  const shares = await measure(
    select(["compiler", "optimizer", "liveness", "graph"], options.only?.split(",") ?? []),
  );
  if (shares.some((share) => share < Number(options.min))) process.exitCode = 1;
}
