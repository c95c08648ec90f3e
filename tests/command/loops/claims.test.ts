/**
 * Every claim about generated loops is held against real runs, of a plain call and of `new`.
 *
 * LOOP_PROGRAMS and LOOP_SEED choose the programs.
 */

import assert from "node:assert/strict";
import { test } from "node:test";
import { compile } from "./compile.ts";
import { generate, generateArguments, type Program, Random } from "./generate.ts";
import { judge, type Tally } from "./judge.ts";
import { generateNest, generateNestArguments } from "./nests.ts";

const { LOOP_PROGRAMS = "200", LOOP_SEED = "1" } = process.env;
const CALLS = 3;

/** Each has the fewest claims of each kind that 100 of its programs must yield. */
const FAMILIES = [
  {
    family: "loop",
    program: generate,
    argumentsOf: generateArguments,
    least: {
      invariant: 500,
      linear: 700,
      polynomial: 100,
      geometric: 350,
      "wrap-around": 50,
      periodic: 250,
      "exact trips": 100,
      "bounded trips": 10,
      range: 2000,
      last: 15,
    },
  },
  {
    family: "nest",
    program: generateNest,
    argumentsOf: generateNestArguments,
    least: {
      "exact trips": 100,
      "bounded trips": 100,
      "always entered": 100,
      "entered if": 50,
      finite: 200,
      endless: 10,
      "not reached": 20,
      each: 100,
      skipped: 5,
      "exact total": 15,
      "bounded total": 15,
      "total's formula": 20,
    },
  },
];

const BYTECODES = [
  { title: "generic operators", flags: [], share: 1 },
  { title: "unoptimized bytecode", flags: ["--no-ignition-reo"], share: 1 },
  { title: "speculative operators", flags: ["--allow-natives-syntax"], share: 0.2 },
];

/** Gives each function type feedback, and prints it. */
const WARM_UP = `
function warm(f) {
  %PrepareFunctionForOptimization(f);
  for (const args of [[3, 5], [12, 2], [0, -9], [100, 7]]) {
    let fuel = 200;
    const probe = () => { if (fuel-- <= 0) throw 0; };
    probe.toss = () => fuel % 3 !== 0;
    try { Array.from(f(probe, ...args) ?? []); } catch {}
  }
  %DebugPrint(f);
}`;

for (const { family, program, argumentsOf, least } of FAMILIES) {
  for (const [seed, { title, flags, share }] of BYTECODES.entries()) {
    test(`no claim about a generated ${family} is false: ${title}`, (context) => {
      const random = new Random(Number(LOOP_SEED) * 3 + seed);
      const count = Number(LOOP_PROGRAMS);
      const programs = Array.from({ length: count }, (_, index) => program(`loop${index}`, random));
      const warms = flags[0] === "--allow-natives-syntax";
      const { listing, loopsOf } = compile(script(programs, warms), flags);
      const tally: Tally = {};

      for (const program of programs) {
        for (let call = 0; call < CALLS; call++) {
          const args = argumentsOf(random);
          const [a1 = 0, a2 = 0] = args;
          judge(program, args, loopsOf(program.name, { a1, a2 }), tally);
        }
      }

      context.diagnostic(JSON.stringify(tally));
      for (const [kind, fewest] of Object.entries(least)) {
        assert.ok((tally[kind] ?? 0) >= (fewest * share * count) / 100, `too few claims: ${kind}`);
      }
      const speculates = (_: unknown, index: number) =>
        listing.print(index, { command: "graph" }).includes("Speculative");
      if (warms) assert.ok(listing.entries.some(speculates), "no function has feedback");
    });
  }
}

function script(programs: Program[], warms: boolean): string {
  const calls = programs.map(({ name }) => (warms ? `warm(${name});` : `void ${name};`));
  return [warms ? WARM_UP : "", ...programs.map(({ source }) => source), ...calls].join("\n");
}
