/** Runs a generated program, and records what each loop does the first time that it runs. */

import type { Argument, Program } from "./generate.ts";

const FUEL = 400;

export interface LoopRun {
  /** Entries into the body. */
  trips: number;
  /** It was left normally: by no exception, and within the fuel. */
  ended: boolean;
  /** The leading probe's variable afterwards, where the program gives it. */
  after: unknown[];
  seen: { site: number; iteration: number; value: unknown }[];
}

export function observe(program: Program, args: Argument[]): Map<number, LoopRun> {
  const runs = new Map<number, LoopRun>();
  const active: LoopRun[] = [];
  let [fuel, ticks] = [FUEL, 0];

  const marks = {
    enter(id: number) {
      const run = { trips: 0, ended: false, after: [], seen: [] };
      if (active.every((outer) => outer.trips === 1) && !runs.has(id)) runs.set(id, run);
      active.push(run);
    },
    tick() {
      if (fuel-- === 0) throw new RangeError("out of fuel");
      const run = active.at(-1);
      if (run) run.trips += 1;
    },
    leave(_id: number, ...after: unknown[]) {
      Object.assign(active.pop() ?? {}, { ended: true, after });
    },
  };
  const probe = (site: number, value: unknown) => {
    const run = active.at(-1);
    run?.seen.push({ site, iteration: run.trips - 1, value });
  };
  probe.ticking = { valueOf: () => ticks++ };

  const source = program.source.replace(/\/\*(\w+) (.*?)\*\//g, "marks.$1($2);");
  try {
    Array.from(new Function("marks", `return ${source}`)(marks)(probe, ...args) ?? []);
  } catch (thrown) {
    // Mixing a BigInt with a Number throws a TypeError.
    if (!(thrown instanceof RangeError || thrown instanceof TypeError)) throw thrown;
  }
  return runs;
}
