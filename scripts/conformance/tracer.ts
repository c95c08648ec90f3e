/** Runs tracer.cjs in a real Node, in a folder of its own. */

import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { announce } from "../setup/process.ts";
import type { Unit } from "./units.ts";

const TIME_LIMIT_MS = 600_000;

/** None of these changes the first phase. They keep addresses stable and the later phases short. */
const TURNED_OFF = [
  "maglev",
  "compact",
  "flush-bytecode",
  "concurrent-recompilation",
  "concurrent-osr",
  "turbo-inlining",
  "turbo-loop-peeling",
  "turboshaft-loop-unrolling",
];

/** Gets at the files that the run left, of which `stdout` is one, before they are removed. */
export type Collect<T> = (read: (file: string) => string, files: string[]) => T;

/** Compiles each unit with no feedback, and with code that never ran kept. */
export function runUnits<T>(node: string, units: Unit[], flags: string[], collect: Collect<T>): T {
  const all = [...commonFlags(node, ["--always-turbofan", "--always-opt"]), ...flags];
  return run(node, all, JSON.stringify(units), ["units"], collect);
}

/** Runs a script, which asks for its own compilations of the functions that `filter` names. */
export function runScript<T>(
  node: string,
  script: { source: string; filter: string },
  flags: string[],
  collect: Collect<T>,
): T {
  return run(
    node,
    [...commonFlags(node, []), ...flags],
    script.source,
    ["script", script.filter],
    collect,
  );
}

function commonFlags(node: string, ifKnown: string[]): string[] {
  const known = execFileSync(node, ["--v8-options"], { encoding: "utf8" });
  const optional = [...TURNED_OFF.map((flag) => `--no-${flag}`), ...ifKnown];
  return [
    "--allow-natives-syntax",
    "--print-bytecode-filter=no_such_function",
    "--turbo-filter=no_such_function",
    ...optional.filter((flag) => known.includes(`  ${flag.replace("no-", "")} (`)),
  ];
}

function run<T>(
  node: string,
  flags: string[],
  input: string,
  args: string[],
  collect: Collect<T>,
): T {
  const cwd = fs.mkdtempSync(join(tmpdir(), "borescope-capture-"));
  try {
    fs.writeFileSync(join(cwd, "input"), input);
    // V8 drops output when a pipe is full, so it writes to a file.
    const stdout = fs.openSync(join(cwd, "stdout"), "w");
    const command = [...flags, resolve("scripts/conformance/tracer.cjs"), "input", ...args];
    const { status } = spawnSync(node, command, {
      cwd,
      stdio: ["ignore", stdout, 2],
      timeout: TIME_LIMIT_MS,
    });
    fs.closeSync(stdout);
    if (status !== 0) announce(`warning: ${node} failed, so some functions were not compiled`);
    return collect((file) => fs.readFileSync(join(cwd, file), "utf8"), fs.readdirSync(cwd));
  } finally {
    fs.rmSync(cwd, { recursive: true });
  }
}
