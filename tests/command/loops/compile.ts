/** The engine's view of some JavaScript, compiled by a real Node. LOOP_NODE names another Node. */

import { join } from "node:path";
import type { LoopRow, LoopValueRow } from "#engine";
import { Listing } from "../../../cli/library/index.ts";
import { outputOf } from "../../../scripts/examples/node.ts";
import { file, folder } from "../support.ts";

const { LOOP_NODE = process.execPath } = process.env;

export type Arguments = Record<string, number | boolean>;

/** Compiles and runs a script, and lists the functions whose names start with `loop`. */
export function compile(source: string, flags: readonly string[] = []) {
  const printing = ["--no-lazy", "--print-bytecode", "--print-bytecode-filter=loop*"];
  const script = join(folder, file("loops.js", source));
  const listing = new Listing(outputOf(LOOP_NODE, [...printing, ...flags, script], ""));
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
