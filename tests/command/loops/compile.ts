/** The engine's view of some JavaScript, compiled by a real Node. LOOP_NODE names another Node. */

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { LoopRow, LoopValueRow } from "#engine";
import { Listing } from "../../../cli/library/index.ts";
import { file, folder } from "../support.ts";

const { LOOP_NODE = process.execPath } = process.env;

export type Arguments = Record<string, number | boolean>;

/** Compiles and runs a script, and lists the functions whose names start with `loop`. */
export function compile(source: string, flags: readonly string[] = []) {
  // Through a file, since V8 drops output when a pipe is full.
  const path = join(folder, "loops.txt");
  const stdout = openSync(path, "w");
  const printing = ["--no-lazy", "--print-bytecode", "--print-bytecode-filter=loop*"];
  const { status } = spawnSync(LOOP_NODE, [...printing, ...flags, file("loops.js", source)], {
    cwd: folder,
    stdio: ["ignore", stdout, "inherit"],
  });
  closeSync(stdout);
  assert.equal(status, 0);

  const listing = new Listing(readFileSync(path, "utf8"));
  const loopsOf = (name: string, given: Arguments = {}): LoopRow[] => {
    const index = listing.entries.findIndex((entry) => entry.name === name);
    return listing.run(index, { command: "loops", arguments: given }).loops;
  };
  return { listing, loopsOf };
}

/** The arguments of each call of the first parameter, in order. */
export function probes({ values }: LoopRow): LoopValueRow[][] {
  const byOffset = new Map<number, LoopValueRow[]>();
  for (const row of values) byOffset.set(row.offset, [...(byOffset.get(row.offset) ?? []), row]);
  const calls = [...byOffset.values()].filter(([callee]) => /^a0(,|$)/.test(callee?.text ?? ""));
  return calls.map(([, ...operands]) => operands).filter((operands) => operands.length > 0);
}
