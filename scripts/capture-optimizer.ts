/**
 * Captures the optimizer's fixtures: `node scripts/run.js capture-optimizer NODE...`.
 * Each Node gives two dumps of the same source, one with its register optimizer off.
 */

import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "../cli/javascript/compile.ts";
import { releaseOf } from "./examples/node.ts";

const FOLDER = "tests/fixtures/optimizer";

const source = readFileSync(`${FOLDER}/source.js`, "utf8");
for (const node of process.argv.slice(2)) {
  const release = releaseOf(node);
  for (const optimized of [false, true]) {
    const { dump } = await compile({ node, source, kind: "script", optimized });
    writeFileSync(`${FOLDER}/v8-${release}.${optimized ? "output" : "input"}.txt`, trimmed(dump));
  }
}

/** Without addresses, padding, or bytes, except those that tell an empty list from `r0-r0`. */
function trimmed(dump: string): string {
  return dump
    .replace(/ \(0x[0-9a-f]+ <SharedFunctionInfo.*>\)\]$/gm, "]")
    .replace(/^(?: - |0x|Frame size|Bytecode age|OSR ).*\n/gm, "")
    .replace(/\(0x[0-9a-f]+ @ /g, "(0x0 @ ")
    .replace(/0x[0-9a-f]{6,} (?:@ )?/g, "")
    .replace(/ : (?:[0-9a-f]{2} )+(?![0-9a-f]{2} |.*r0-r0)/g, " : ")
    .replace(/ +/g, " ");
}
