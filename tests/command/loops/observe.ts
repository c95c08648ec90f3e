/** Runs a generated program, and records what each loop does each time that it is reached. */

import type { Argument, Program } from "./generate.ts";

export interface LoopRun {
  /** The loop's number in its program. */
  id: number;
  /** The runs of the loops around it, outermost first, and the iteration that each was in. */
  within: LoopRun[];
  iterations: number[];
  /** Entries into the body. */
  trips: number;
  /** It was left normally: by no exception, and within the fuel. */
  ended: boolean;
  /** It, or a loop inside it, passed the most trips that its program's loops can end after. */
  isEndless: boolean;
  /** The leading probe's variable afterwards, where the program gives it. */
  after: unknown[];
  seen: { site: number; iteration: number; value: unknown }[];
}

export interface Observed {
  runs: LoopRun[];
  /** The call came to its end. */
  returned: boolean;
}

export function observe(program: Program, args: Argument[], constructs: boolean): Observed {
  const runs: LoopRun[] = [];
  const active: LoopRun[] = [];
  let [fuel, ticks, tosses] = [program.fuel, 0, args.length + Number(constructs)];

  const marks = {
    enter(id: number) {
      const place = { id, within: [...active], iterations: active.map(({ trips }) => trips - 1) };
      const run = { ...place, trips: 0, ended: false, isEndless: false, after: [], seen: [] };
      runs.push(run);
      active.push(run);
    },
    tick() {
      if (fuel-- === 0) throw new RangeError("out of fuel");
      const run = active.at(-1);
      if (run && ++run.trips > (program.mostTrips?.[run.within.length] ?? Infinity)) {
        for (const stuck of active) stuck.isEndless = true;
        throw new RangeError("endless");
      }
    },
    leave(id: number, ...after: unknown[]) {
      // A jump to a label leaves the loops inside as well.
      const left = active.splice(active.findIndex((run) => run.id === id));
      for (const run of left)
        Object.assign(run, { ended: true, after: run.id === id ? after : [] });
    },
  };
  const probe = (site: number, value: unknown) => {
    const run = active.at(-1);
    run?.seen.push({ site, iteration: run.trips - 1, value });
  };
  probe.ticking = { valueOf: () => ticks++ };
  probe.toss = () => tosses++ % 3 !== 0;

  const source = program.source.replace(/\/\*(\w+) (.*?)\*\//g, "marks.$1($2);");
  const subject = new Function("marks", `return ${source}`)(marks);
  try {
    Array.from((constructs ? new subject(probe, ...args) : subject(probe, ...args)) ?? []);
  } catch (thrown) {
    // Mixing a BigInt with a Number throws a TypeError.
    if (!(thrown instanceof RangeError || thrown instanceof TypeError)) throw thrown;
    return { runs, returned: false };
  }
  for (const run of active) run.ended = true;
  return { runs, returned: true };
}
