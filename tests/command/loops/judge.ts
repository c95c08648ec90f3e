/** Holds everything that is said of a program's loops against one run of it. */

import assert from "node:assert/strict";
import type { LoopDatum, LoopRow, LoopTripsRow, LoopValueRow } from "#engine";
import { probes } from "./compile.ts";
import type { Argument, Program } from "./generate.ts";
import { type LoopRun, type Observed, observe } from "./observe.ts";

/** How many claims of each kind have been compared. */
export type Tally = Record<string, number>;
type Say = (kind: string, holds: boolean, claim: unknown, seen: unknown) => void;

export function judge(program: Program, args: Argument[], loops: LoopRow[], tally: Tally): void {
  const sites = loops.map(bySite);
  const places = program.leadingSites.map((site) => sites.findIndex((probed) => probed.has(site)));
  const rows = places.map((place) => loops[place]);

  for (const constructs of program.yields ? [false] : [false, true]) {
    const say: Say = (kind, holds, claim, seen) => {
      tally[kind] = (tally[kind] ?? 0) + 1;
      if (holds) return;
      const call = `${constructs ? "new " : ""}${program.name}(probe, ${args.join(", ")})`;
      assert.fail(`${kind}: ${claim}\nran as ${seen} for ${call} in\n${program.source}`);
    };
    const observed = observe(program, args, constructs);
    for (const [id, place] of places.entries()) {
      const [probed, trips] = [sites[place], loops[place]?.trips];
      const runs = observed.runs.filter((run) => run.id === id);
      if (probed) for (const run of runs) checkValues(probed, program.leadingSites[id], run, say);
      if (!trips) continue;
      checkVerdict(trips, runs, args, program.mostTrips !== undefined, say);
      checkEach(trips, runs, observed, say);
      const outer = rows.findIndex((row) => row && row.header === trips.total?.outer);
      const outerRuns = observed.runs.filter((run) => run.id === outer);
      checkTotal(trips, runs, outerRuns, args, say);
    }
  }
}

function agrees(claimed: number, isExact: boolean, seen: number, ended: boolean): boolean {
  return isExact && ended ? seen === claimed : seen <= claimed;
}

function checkVerdict(
  trips: LoopTripsRow,
  runs: LoopRun[],
  args: Argument[],
  showsEndless: boolean,
  say: Say,
): void {
  const { value, exact, text, safety, verdict, exits, art } = trips;
  const claim = `${text}; ${safety}; ${verdict}`;
  if (verdict.startsWith("not reached")) {
    say("not reached", runs.length === 0 && value === null, claim, `${runs.length} runs`);
    return;
  }
  const [isEntered, isEnding] = [safety.startsWith("loop"), !safety.endsWith("unsafe")];
  const isOneStory =
    verdict.startsWith("always entered") === isEntered &&
    verdict.includes("finite") === isEnding &&
    art.includes(`(TC-${safety})`) &&
    (exits === null) === exact;
  say("wording", isOneStory, claim, `${art}; ${exits?.text}`);
  const isTaken = evaluate(/^entered if (.*), and (?:finite|ends)/.exec(verdict)?.[1], args);

  for (const run of runs) {
    if (value !== null) {
      const holds = agrees(value, exact, run.trips, run.ended);
      say(exact ? "exact trips" : "bounded trips", holds, `${value}: ${claim}`, run.trips);
    }
    if (isEntered && run.ended) say("always entered", run.trips > 0, claim, run.trips);
    if (isTaken && run.ended) say("entered if", run.trips > 0, claim, run.trips);
    if (showsEndless && isEnding) say("finite", !run.isEndless, claim, "endless");
    if (run.isEndless) say("endless", !isEnding, claim, "endless");
  }
}

function checkEach({ each, exact }: LoopTripsRow, runs: LoopRun[], call: Observed, say: Say): void {
  if (!each) return;
  const byPlace = new Map(runs.map((run) => [String(run.iterations), run]));
  for (const { iterations, reached, value } of each.visits) {
    const run = byPlace.get(String(iterations));
    const claim = `in iteration ${iterations}: ${each.text}`;
    if (reached === false) say("skipped", !run && value === null, claim, run?.trips);
    if (value !== null && (run || call.returned)) {
      say("each", !!run && agrees(value, exact, run.trips, run.ended), claim, run?.trips);
    }
  }
  const listed = new Set(each.visits.map(({ iterations }) => String(iterations)));
  const met = [...byPlace.keys()];
  const leading = each.more ? met.slice(0, each.visits.filter((it) => it.reached).length) : met;
  const isWhole = leading.every((place) => listed.has(place));
  say("none left out", isWhole, each.text, met.join("; "));
}

function checkTotal(
  { total }: LoopTripsRow,
  runs: LoopRun[],
  outerRuns: LoopRun[],
  args: Argument[],
  say: Say,
): void {
  if (typeof total?.value !== "number") return;
  const { value, exact, text, formula } = total;
  const printed = evaluate(formula, args);
  if (printed !== undefined) say("total's formula", printed === value, text, value);
  for (const outer of outerRuns) {
    const inside = runs.filter((run) => run.within.includes(outer));
    const seen = inside.reduce((sum, run) => sum + run.trips, 0);
    const holds = agrees(value, exact, seen, outer.ended);
    say(exact ? "exact total" : "bounded total", holds, `${value}: ${text}`, seen);
  }
}

type Probed = Map<number | undefined, LoopValueRow | undefined>;

function checkValues(
  probed: Probed,
  leadingSite: number | undefined,
  run: LoopRun,
  say: Say,
): void {
  const isFirst = run.iterations.every((iteration) => iteration === 0);
  for (const { site, iteration, value } of run.seen) {
    const row = probed.get(site);
    const claimed = isFirst ? row?.first?.[iteration] : undefined;
    if (row && claimed !== undefined) {
      say(row.class, same(claimed, value), `at site ${site}, n = ${iteration}: ${row.text}`, value);
    }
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

/** A printed formula's value, if it is plain arithmetic on the arguments. */
function evaluate(formula: string | undefined, args: Argument[]): unknown {
  if (!formula || !/^(a[12]|[\d −+·/()<>=])+$/.test(formula)) return undefined;
  const code = formula.replaceAll("−", "-").replaceAll("·", "*");
  return new Function("a1", "a2", `return ${code}`)(...args);
}

function bySite(loop: LoopRow): Probed {
  return new Map(
    probes(loop).map(([site, value]) => [Number.parseInt(site?.text ?? "", 10), value]),
  );
}

function same(claimed: LoopDatum, seen: unknown): boolean {
  if (typeof claimed !== "object" || claimed === null) return claimed === seen;
  return claimed.js === (typeof seen === "bigint" ? `${seen}n` : String(seen));
}
