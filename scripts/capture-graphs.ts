/**
 * Captures the liveness and graph fixtures: `node scripts/run.js capture-graphs NODE...`.
 * Each Node gives one file, in which a function is its listing, its liveness trace, and a line for
 * each node of its first graph: id, title and inputs, separated by tabs.
 */

import { readFileSync, writeFileSync } from "node:fs";
import { type Capture, captureScript, captureUnits } from "./conformance/capture.ts";
import { splitIntoUnits } from "./conformance/units.ts";
import { releaseOf } from "./examples/node.ts";

const FOLDER = "tests/fixtures/graph";

for (const node of process.argv.slice(2)) {
  const release = releaseOf(node);
  const source = (name: string) => readFileSync(`${FOLDER}/${name}.js`, "utf8");
  const warm = captureScript(node, source("warm"), "*");
  const firstCall = [...captureUnits(node, splitIntoUnits(source("first-call")))];
  const sections = [...firstCall, ...warm].map(section);
  writeFileSync(`${FOLDER}/v8-${release}.txt`, sections.join(""));
}

function section({ id, listing, liveness, graph, osr }: Capture): string {
  const nodes = graph.nodes.map(({ id, title }) => {
    const edges = graph.edges.filter(({ target }) => target === id);
    edges.sort((a, b) => a.index - b.index);
    const inputs = edges.map(
      ({ type, source }) => `${type === "context" ? "x" : type[0]}${source}`,
    );
    return `${id}\t${JSON.stringify(title.replace(/0x[0-9a-f]{6,} /g, ""))}\t${inputs.join(" ")}\n`;
  });
  const sets = liveness.replace(/(\| \d+):.*/g, "$1");
  return `=== ${id}${osr === undefined ? "" : ` osr ${osr}`}\n${listing}=== liveness\n${sets}=== graph\n${nodes.join("")}`;
}
