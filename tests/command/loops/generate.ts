/**
 * Random JavaScript loops, built from the forms that the analysis knows and from near misses.
 *
 * `probe(site, value)` shows a value. The comments `enter`, `tick` and `leave` mark where a loop
 * starts, where its body does, and where it is over; only the copy that is run acts on them.
 */

export const FIRST_SITE = 70_001;

export interface Program {
  name: string;
  source: string;
  /** For each loop, the site at the top of its body. */
  leadingSites: number[];
  /** A generator cannot be called with `new`. */
  yields: boolean;
  /** How many trips a run may make in all. */
  fuel: number;
  /** By depth, more trips than any of its loops can end after. */
  mostTrips?: number[];
}

export type Argument = number | boolean;

export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  /** Mulberry32. */
  below(limit: number): number {
    this.#state = (this.#state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 15), this.#state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) % limit;
  }

  chance(percent: number): boolean {
    return this.below(100) < percent;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)] as T;
  }
}

const SMALL = [0, 0, 1, 1, 2, 3, 5, 7, 10, 12, 100, -1, -2, -9];
const EDGES = [
  ...[127, -128, 250, 32767, 65530, 2 ** 31 - 3, -(2 ** 31), 2 ** 31, 2 ** 32 - 2, 1103515245],
  ...[2 ** 53 - 4, -(2 ** 53) + 3, 2 ** 53, 2 ** 52 + 1, 0.5, -2.25, 1e6 + 0.5, 1e10 + 0.5, 1 / 3],
  // A listing prints the second as 3.
  ...[2.5, 3.00000001],
];
const ODDITIES = ['"7"', '"z"', "true", "false", "null", "undefined", "NaN", "-0", "3n", "ticking"];
const CONVERSIONS = [
  ...["($ | 0)", "($ | 0)", "($ >>> 0)", "(~~$)", "($ << 24 >> 24)", "($ << 16 >> 16)"],
  ...["($ & 0xff)", "($ & 0xffff)", "($ & 3)", "($ << 28 >>> 28)", "($ << 24 >> 16)", "($ & 6)"],
];
const UPDATES = [
  ...["$ + C", "$ + C", "C + $", "$ - C", "$ + C - C", "$ + V", "$ - V", "$ + V * C", "V", "V + C"],
  ...["$ * C", "$ + $", "$ << K", "Math.imul($, C)", "$ * C + C", "$ * $", "$ ** 2", "C - $", "-$"],
  ...["$ >> K", "$ >>> K", "$ / C", "$ / K | 0", "$ % C", "$ ^ C", "~$", "!$", "$ == false", "C"],
  ...["$ != true", "$ === false", "$ == 0", "+$ + 1"],
];
const DERIVED = [
  ...[
    "$ + C",
    "C - $",
    "$ * C",
    "-$",
    "$ << K",
    "~$",
    "$ + V",
    "$ - V",
    "$ * V",
    "$ >> K",
    "$ / C",
  ],
  ...["Math.imul($, C)", "1 / $", "($ + C) * C", "a1 ? $ + 1 : 1 + $", "$ < C"],
];
/** A start and an update for each solver, since few cycles made at random have a closed form. */
const RECIPES = [
  ...["C; w + I", "C; w - I * C + C", "C; (w + I) | 0", "C; w * C", "1; (w * C) | 0", "C; w << K"],
  ...["1; Math.imul(w, C)", "C; C - w", "C; w ^ C", "C; w % C", "C; I * C", "C; (w / K) | 0"],
  ...["1000; w >> K", "C; w >>> K", "a1 > 2; !w", "true; w == false", "C; w != true", "C; ~w"],
];
const INVARIANTS = ["a1", "a2", "a1", "a2", "(a1 - 1)", "(a1 * a2)", "(a1 / a2)", "(a2 | 0)"];
const VARIABLES = ["x", "y", "z"];
const COUNTERS = ["i", "j", "k"];

export function generateArguments(random: Random): Argument[] {
  const odd = [...EDGES, Number.NaN, -0, Number.POSITIVE_INFINITY, true, false];
  return [0, 1].map(() => (random.chance(80) ? random.pick(SMALL) : random.pick(odd)));
}

export function generate(name: string, random: Random): Program {
  const leadingSites: number[] = [];
  const yields = random.chance(15);
  let site = FIRST_SITE;

  function constant(): string {
    const roll = random.below(100);
    if (roll < 62) return `(${random.pick(SMALL)})`;
    if (roll < 80) return random.pick(INVARIANTS);
    if (roll < 81) return `(new.target ? ${random.pick(SMALL)} : ${random.pick(SMALL)})`;
    if (roll < 84) return `(a1 > 2 ? ${random.pick(SMALL)} : a2)`;
    return `(${roll < 95 ? random.pick(EDGES) : random.pick(ODDITIES)})`;
  }

  function fill(template: string, subject: string, depth: number): string {
    const visible = [...VARIABLES, "w", ...COUNTERS.slice(0, depth + 1), COUNTERS[depth]];
    const filled = template
      .replaceAll("$", subject)
      .replace(/\bK\b/g, () => String(random.pick([1, 1, 2, 3, 7, 31, 32, 33])))
      .replace(/\bV\b/g, () => String(random.pick(visible)))
      .replace(/\bC\b/g, constant);
    return random.chance(25) ? random.pick(CONVERSIONS).replace("$", `(${filled})`) : filled;
  }

  function statement(depth: number): string {
    const [subject, other] = [random.pick(VARIABLES), random.pick(VARIABLES)];
    const counter = String(COUNTERS[depth]);
    const update = () => `${subject} = ${fill(random.pick(UPDATES), subject, depth)};`;
    const shown = random.pick([subject, "w", "w", counter, String(random.pick(COUNTERS))]);
    const roll = random.below(100);
    if (roll < 28) return update();
    if (roll < 32) return `probe(${site++}, ${random.pick(["$++", "--$"]).replace("$", subject)});`;
    if (roll < 50) return `probe(${site++}, ${shown});`;
    if (roll < 74) return `probe(${site++}, ${fill(random.pick(DERIVED), shown, depth)});`;
    if (roll < 78) return `{ const old = ${subject}; ${subject} = ${other}; ${other} = old; }`;
    if (roll < 84) {
      const first = update();
      return `if (${counter} % 2) { ${first} } else { ${random.chance(60) ? first : update()} }`;
    }
    if (roll < 86) return `if (++skips % 3 === 0) continue;`;
    if (roll < 89)
      return `if (${counter} === ${constant()}) { probe(${site++}, ${shown} + 1); break; }`;
    if (roll < 91) return `try { if (++skips % 4 === 0) null.x; ${update()} } catch {}`;
    if (roll < 96 && yields) return "yield;";
    if (roll < 92) return `(() => { ${update()} })();`;
    return depth + 1 < COUNTERS.length ? loop(depth + 1) : update();
  }

  function loop(depth: number): string {
    const counter = String(COUNTERS[depth]);
    const outer = depth > 0 && random.chance(40) ? COUNTERS[depth - 1] : undefined;
    const rises = random.chance(65);
    const [near, far] = [random.chance(70) ? "0" : constant(), outer ?? constant()];
    const stride = random.chance(60)
      ? "1"
      : random.chance(80)
        ? random.pick(["2", "3"])
        : constant();
    const step = `${counter} = ${fill(`$ ${rises ? "+" : "-"} ${stride}`, counter, depth)}`;
    const relation = random.pick([
      ...(rises ? ["<", "<", "<="] : [">", ">", ">="]),
      "!=",
      "!==",
      "<",
    ]);
    const left = random.chance(85) ? counter : `(${fill(random.pick(DERIVED), counter, depth)})`;
    const right = random.chance(92) ? (rises ? far : near) : random.pick(VARIABLES);
    const test = random.chance(95) ? `${left} ${relation} ${right}` : left;
    // Without a start, the loop goes on from where an earlier one ended.
    const start = random.chance(88) ? `${counter} = ${rises ? near : far};` : "";

    const id = leadingSites.push(site) - 1;
    const watched = random.pick([counter, "w", "w", ...VARIABLES]);
    let body = `/*tick ${id}*/ probe(${site++}, ${watched});`;
    for (let count = 2 + random.below(5); count > 0; count--) body += `\n${statement(depth)}`;
    const recipe = random.pick(RECIPES).replaceAll("I", counter).split(";");
    const [first, next] = recipe.map((part) => fill(part, "w", depth));
    body += `\nw = ${next}; probe(${site++}, w);`;
    // What the first probe would show next is the value after a loop that tests before its body.
    const [form, after] = random.pick([
      [`for (; ${test}; ${step}) { ${body} }`, watched],
      [`for (; ${test}; ${step}) { ${body} }`, watched],
      [`while (${test}) { ${body} ${step}; }`, watched],
      [`for (;; ${step}) { if (!(${test})) break; ${body} }`, watched],
      [`do { ${body} ${step}; } while (${test});`, ""],
      [`while (true) { ${body} if (!(${test})) break; ${step}; }`, ""],
      [`while (${counter}${rises ? "++" : "--"} ${relation} ${right}) { ${body} }`, ""],
    ]);
    return `{ w = ${first}; ${start} /*enter ${id}*/ ${form} /*leave ${id}, ${after}*/ }`;
  }

  const variables = [...VARIABLES, ...COUNTERS].map((variable) => `${variable} = ${constant()}`);
  const loops = random.chance(35) ? `${loop(0)}\n${loop(0)}` : loop(0);
  const source = `function${yields ? "*" : ""} ${name}(probe, a1, a2) {
let w, skips = 0;
const ticking = probe.ticking;
let ${variables.join(", ")};
${loops}
}`;
  return { name, source, leadingSites, yields, fuel: 400 };
}
