/**
 * Random nests of loops with plain arithmetic and varied control: compound conditions, every kind
 * of exit, inner loops that are skipped, and steps and bounds that never meet.
 *
 * All numbers are small, so a loop that ends does so soon, and one that runs on is endless.
 */

import { type Argument, FIRST_SITE, type Program, type Random } from "./generate.ts";

const COUNTERS = ["i", "j", "k"];
/** By depth. An inner bound grows with the outer counter, even while the outer loop runs away. */
const MOST_TRIPS = [60, 600, 6000];
/** Each differs between two calls, or from what a listing shows of it. */
const GUESSES = ["(new.target ? 1 : 4)", "(new.target === undefined ? 0 : 2)", "near * 4", "near"];

export function generateNestArguments(random: Random): Argument[] {
  const odd = [0, -1, -3, 2.5, Number.POSITIVE_INFINITY, Number.NaN];
  return [0, 1].map(() => (random.chance(78) ? 1 + random.below(6) : random.pick(odd)));
}

export function generateNest(name: string, random: Random): Program {
  const leadingSites: number[] = [];
  const yields = random.chance(8);

  function limit(depth: number): string {
    if (depth > 0 && random.chance(55)) {
      const outer = COUNTERS[random.chance(75) ? depth - 1 : 0];
      return random.pick(["$", "$", "$ + 1", "$ - 1", "a1 - $", "2 * $"]).replace("$", `${outer}`);
    }
    if (random.chance(8)) return random.pick([...GUESSES, "queue.length"]);
    return random.pick(["a1", "a1", "a2", "a1 - 1", "3", "5", "0"]);
  }

  function chancy(depth: number): string {
    const counter = COUNTERS[random.below(depth + 1)];
    const tests = ["$ % 2", "$ === 2", "$ > a2", "$ < 1", "a2 > 3", "!a2", "probe.toss()"];
    return random
      .pick([...tests, "$ % 2 && a1 > 2", random.pick(GUESSES)])
      .replace("$", `${counter}`);
  }

  function statement(depth: number): string {
    const leaving = ["break", "continue", "return", "break nest", "queue.push(0)"];
    return random.pick([
      `if (${chancy(depth)}) ${random.pick(leaving)};`,
      `if (${chancy(depth)}) ${random.pick(leaving)};`,
      `if (${chancy(depth)}) probe.toss();`,
      "try { probe.toss() || null.x; } catch {}",
      yields ? "yield;" : "queue.push(0);",
    ]);
  }

  function loop(depth: number): string {
    const counter = String(COUNTERS[depth]);
    const site = FIRST_SITE + leadingSites.length;
    const id = leadingSites.push(site) - 1;
    const rises = random.chance(75);
    const [near, far] = [
      random.chance(70) ? random.pick(["0", "0", "1"]) : limit(depth),
      limit(depth),
    ];
    const stride = random.chance(80) ? "1" : random.pick(["2", "a2", "a2 - 1"]);
    const step = `${counter} ${rises ? "+=" : "-="} ${stride}`;
    const relation = random.pick(rises ? ["<", "<", "<", "<=", "!=="] : [">", ">=", "!=="]);
    const plain = `${counter} ${relation} ${rises ? far : near}`;
    const other = random.pick(["probe.toss()", "!probe.toss()", "a2", "a2 > 3", "(!a2 || false)"]);
    const compound = [`${other} && ${plain}`, `${plain} && ${other}`, `${other} || ${plain}`];
    const test = random.chance(85) ? plain : random.pick(compound);

    const parts = [`probe(${site}, ${counter});`];
    if (random.chance(20)) parts.push(statement(depth));
    for (const share of depth + 1 < COUNTERS.length ? [depth === 0 ? 80 : 35, 10] : []) {
      if (!random.chance(share)) continue;
      parts.push(`${random.chance(25) ? `if (${chancy(depth)})` : ""} ${loop(depth + 1)}`);
    }
    if (random.chance(15)) parts.push(statement(depth));
    const [tick, body] = [`/*tick ${id}*/`, parts.join("\n")];
    const form = random.chance(65)
      ? `for (; ${test}; ${step}) { ${tick} ${body} }`
      : random.pick([
          `for (;; ${step}) { if (!(${test})) break; ${tick} ${body} }`,
          `do { ${tick} ${body} } while (${step}, ${test});`,
          `do { ${tick} if (!(${plain})) break; ${body} } while (${step}, ${other});`,
          `for (;; ${step}) { ${tick} ${body} if (!(${test})) break; }`,
          `for (; ${other}; ${step}) { ${tick} ${body} if (!(${plain})) break; }`,
          `for (; ${other}; ${step}) { ${tick} if (!(${plain})) break; ${body} }`,
          `for (;; ${step}) { if (a2) {} else break; ${tick} ${body} if (!(${plain})) break; }`,
        ]);
    const label = depth === 0 ? "nest:" : "";
    const start = `let ${counter} = ${rises ? near : far};`;
    return `{ ${start} /*enter ${id}*/ ${label} ${form} /*leave ${id}*/ }`;
  }

  const guard = random.chance(10) ? random.pick(["if (a2 > 3)", "if (a2 < 2) return;"]) : "";
  const source = `function${yields ? "*" : ""} ${name}(probe, a1, a2) {
const near = 0.50000001, queue = [0];
${guard} ${loop(0)}
}`;
  return { name, source, leadingSites, yields, fuel: 5000, mostTrips: MOST_TRIPS };
}
