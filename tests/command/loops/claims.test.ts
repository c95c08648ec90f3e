/**
 * Every claim about generated loops is held against a real run.
 *
 * LOOP_PROGRAMS and LOOP_SEED choose the programs.
 */

import assert from "node:assert/strict";
import { test } from "node:test";
import type { LoopDatum, LoopRow, LoopValueRow } from "#engine";
import { compile, probes } from "./compile.ts";
import { type Argument, generate, generateArguments, type Program, Random } from "./generate.ts";
import { type LoopRun, observe } from "./observe.ts";

const { LOOP_PROGRAMS = "200", LOOP_SEED = "1" } = process.env;
const CALLS = 3;

/** The fewest claims of each kind that 100 programs must yield. */
const LEAST = {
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
};
type Tally = Record<string, number>;

/** Gives each function type feedback, and prints it. */
const WARM_UP = `
function warm(f) {
  %PrepareFunctionForOptimization(f);
  for (const args of [[3, 5], [12, 2], [0, -9], [100, 7]]) {
    let fuel = 200;
    const probe = () => { if (fuel-- <= 0) throw 0; };
    try { Array.from(f(probe, ...args) ?? []); } catch {}
  }
  %DebugPrint(f);
}`;

for (const [seed, [title, flags, share]] of (
  [
    ["generic operators", [], 1],
    ["unoptimized bytecode", ["--no-ignition-reo"], 1],
    ["speculative operators", ["--allow-natives-syntax"], 0.25],
  ] as const
).entries()) {
  test(`no claim about a generated loop is false: ${title}`, (context) => {
    const random = new Random(Number(LOOP_SEED) * 3 + seed);
    const count = Number(LOOP_PROGRAMS);
    const programs = Array.from({ length: count }, (_, index) => generate(`loop${index}`, random));
    const warms = flags[0] === "--allow-natives-syntax";
    const { listing, loopsOf } = compile(script(programs, warms), flags);
    const tally: Tally = {};

    for (const program of programs) {
      for (let call = 0; call < CALLS; call++) {
        const args = generateArguments(random);
        const [a1 = 0, a2 = 0] = args;
        const loops = loopsOf(program.name, { a1, a2 });
        for (const [id, run] of observe(program, args)) {
          check(loops, program.leadingSites[id], run, judge(program, args, tally));
        }
      }
    }

    context.diagnostic(JSON.stringify(tally));
    for (const [kind, least] of Object.entries(LEAST)) {
      assert.ok((tally[kind] ?? 0) >= (least * share * count) / 100, `too few claims: ${kind}`);
    }
    if (warms) {
      assert.match(listing.print(0, { command: "graph" }), /Speculative/);
    }
  });
}

type Judge = (kind: string, holds: boolean, claim: string, seen: unknown) => void;

function judge(program: Program, args: Argument[], tally: Tally): Judge {
  return (kind, holds, claim, seen) => {
    tally[kind] = (tally[kind] ?? 0) + 1;
    if (holds) return;
    assert.fail(`${kind} ${claim}\nran as ${seen} for ${args.join(", ")} in\n${program.source}`);
  };
}

function check(loops: LoopRow[], leadingSite: number | undefined, run: LoopRun, say: Judge): void {
  const loop = loops.find((candidate) => bySite(candidate).has(leadingSite));
  if (!loop) return;
  const probed = bySite(loop);
  if (typeof loop.trips?.value === "number") {
    const { value, exact, text } = loop.trips;
    const holds = exact && run.ended ? run.trips === value : run.trips <= value;
    say(exact ? "exact trips" : "bounded trips", holds, `${value}: ${text}`, run.trips);
  }
  for (const { site, iteration, value } of run.seen) {
    const row = probed.get(site);
    const claim = `at site ${site}, n = ${iteration}: ${row?.text}`;
    const claimed = row?.first?.[iteration];
    if (row && claimed !== undefined) say(row.class, same(claimed, value), claim, value);
    const [low, high] = row?.range?.values ?? [];
    if (typeof low === "number" && typeof high === "number") {
      const holds = typeof value === "number" && low <= value && value <= high;
      say("range", holds, `at site ${site}: ${row?.range?.text}`, value);
    }
  }
  const last = probed.get(leadingSite)?.last;
  if (last?.values?.[0] !== undefined && run.after.length > 0) {
    say("last", same(last.values[0], run.after[0]), last.text, run.after[0]);
  }
}

function bySite(loop: LoopRow): Map<number | undefined, LoopValueRow | undefined> {
  return new Map(
    probes(loop).map(([site, value]) => [Number.parseInt(site?.text ?? "", 10), value]),
  );
}

function same(claimed: LoopDatum, seen: unknown): boolean {
  if (typeof claimed !== "object" || claimed === null) return claimed === seen;
  return claimed.js === (typeof seen === "bigint" ? `${seen}n` : String(seen));
}

function script(programs: Program[], warms: boolean): string {
  const calls = programs.map(({ name }) => (warms ? `warm(${name});` : `void ${name};`));
  return [warms ? WARM_UP : "", ...programs.map(({ source }) => source), ...calls].join("\n");
}
