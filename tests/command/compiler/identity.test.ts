import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Source } from "../../../cli/library/index.ts";
import { differences, printedByBorescope } from "../../../scripts/conformance/compiler.ts";
import { digestFile, digests, programs } from "../../../scripts/conformance/digests.ts";
import { printedByV8 } from "../../../scripts/conformance/printed.ts";
import { randomProgram } from "./programs.ts";

const SEEDS = Number(process.env.SEEDS ?? 600);

/** Functions in the fixtures that nothing can reach. V8 gives them no bytecode, and we do. */
const SKIPPED_BY_V8 = / (get b|lexical|parameter|taken)$/;

const running = process.versions.v8.split(".", 2).join(".");
const skip = !Source.releases().includes(running) && `there is no compiler for V8 ${running}`;

for (const release of Source.releases()) {
  // To see how a function differs: npm run conformance -- NODE FIXTURE --only compiler
  test(`the fixtures compile as V8 ${release} compiled them, in its order`, () => {
    const ours = digests((optimize) =>
      programs.map((program) => printedByBorescope(program, release, optimize)),
    );
    const theirs = readFileSync(digestFile(release), "utf8").split("\n");
    const isSkipped = (line: string) => SKIPPED_BY_V8.test(line) && !theirs.includes(line);
    assert.deepEqual(
      ours.split("\n").filter((line) => !isSkipped(line)),
      theirs,
    );
  });
}

for (const optimize of [true, false]) {
  const title = `random programs compile as in this Node, optimizer ${optimize ? "on" : "off"}`;
  test(title, { skip }, () => {
    const jobs = Array.from({ length: SEEDS }, (_, seed) => randomProgram(seed));
    const printed = printedByV8(process.execPath, jobs, optimize);
    assert.ok(printed.filter(Boolean).length > SEEDS / 2, "most programs are valid");
    for (const [seed, job] of jobs.entries()) {
      const [theirs, ours] = [printed[seed], printedByBorescope(job, running, optimize)];
      const context = `seed ${seed}: ${job.source}`;
      if (typeof ours === "string") assert.equal(theirs, undefined, `${ours}, ${context}`);
      else assert.deepEqual(theirs && differences(theirs, ours).filter(Boolean), [], context);
    }
  });
}
