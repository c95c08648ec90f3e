/**
 * Captures the turbo traces of the tests and of the example:
 * `node scripts/run.js capture-traces NODE...`.
 *
 * They are trimmed as text, because what V8 writes is not always JSON, and the tests need it so.
 */

import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { releaseOf } from "./examples/node.ts";
import { turboTrace } from "./examples/turbo-trace.ts";

const FIXTURES = "tests/fixtures/turbo";
const TOTAL = "www/examples/traces/total.js";
const EXAMPLE_RELEASE = "13.6";

const FIRST_PHASE = /GraphBuilder/;
/** A Turboshaft graph names nodes of the one before, so those that stay are in two unbroken runs. */
const SOME_PHASES =
  /GraphBuilder|TFInlining|TFTyper|SimplifiedLowering|EarlyOptimization|^schedule|BranchCondition|BuildGraph|GraphBuilding|MachineLowering|LoopUnrolling|SelectInstructions|after register|code generation|disassembly/;
/** Fields that Borescope does not read. */
const UNREAD = [
  /,"(label|properties|op_effects)":"(\\.|[^"\\])*"/g,
  /,"rank\w+":\[[\d,]*\]|,"control":\w+/g,
  /, ?"register_allocation":.*(?=\},?\s*$)/gs,
];

for (const node of process.argv.slice(2)) {
  const release = releaseOf(node);
  const capture = (script: string, kept: RegExp, flags: string[] = []) => {
    const name = basename(script, ".js");
    return trimmed(turboTrace(node, readFileSync(script, "utf8"), name, flags), kept);
  };
  const save = (name: string, text: string) =>
    writeFileSync(`${FIXTURES}/${name}-${release}.json`, text);

  save("awkward", capture(`${FIXTURES}/awkward.js`, FIRST_PHASE));
  save("spin", capture(`${FIXTURES}/spin.js`, FIRST_PHASE));
  if (release === EXAMPLE_RELEASE) {
    writeFileSync("www/examples/traces/turbo-total.json", capture(TOTAL, /./));
  } else {
    save("total", capture(TOTAL, SOME_PHASES));
  }
  if (release === "14.6") {
    save("turbolev", capture(`${FIXTURES}/awkward.js`, /GraphBuilding/, ["--turbolev"]));
  }
}

function trimmed(trace: string, kept: RegExp): string {
  const start = trace.indexOf('{"name":"');
  const end = trace.lastIndexOf('\n],\n"nodePositions"');
  let keeps = false;
  const phases = trace
    .slice(start, end)
    .split(/,\s*(?=^\{"name":")/m)
    .filter((phase) => {
      const name = phase.split('"', 4)[3] ?? "";
      if (!phase.slice(0, 100).includes("turboshaft_custom_data")) keeps = kept.test(name);
      return keeps && !name.startsWith("Use Count");
    })
    .map((phase) => UNREAD.reduce((text, field) => text.replace(field, ""), phase))
    .map((phase) => phase.replace(/ ?("(?:scriptOffset|inliningId|sourcePosition)") : +/g, "$1:"));
  // Each node has its own position and origin, so these tables can be emptied.
  const tail = trace.slice(end).replace(/^("node(?:Positions|Origins)" ?: ?\{).*/gm, "$1},");
  return `${trace.slice(0, start)}${phases.join(",\n")}${tail}`;
}
