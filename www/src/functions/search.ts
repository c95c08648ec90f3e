import type { Choice } from "./choices.ts";

/**
 * `#12` is an index in the dump, and `:40` or `40` the innermost functions around a line. Anything
 * else is part of a name: whole names come first, then those that start with it. The last part of
 * `p.q.walk` counts as a name too.
 */
export function searchChoices(choices: Choice[], query: string): Choice[] {
  const wanted = query.trim().toLowerCase();
  const [, sigil, digits] = /^([#:]?)(\d+)$/.exec(wanted) ?? [];
  if (sigil === "#") return choices.filter(({ index }) => index === Number(digits));
  if (digits && choices[0]?.line !== undefined) return aroundLine(choices, Number(digits));
  if (!wanted) return choices;
  const ranks: [Choice[], Choice[], Choice[]] = [[], [], []];
  for (const choice of choices) {
    const name = choice.name.toLowerCase();
    const last = name.slice(name.lastIndexOf(".") + 1);
    const starts = name.startsWith(wanted) || last.startsWith(wanted);
    if (name.includes(wanted))
      ranks[[name, last].includes(wanted) ? 0 : starts ? 1 : 2].push(choice);
  }
  return ranks.flat();
}

function aroundLine(choices: Choice[], wanted: number): Choice[] {
  const around = choices.filter(({ line = 0, endLine = 0 }) => line <= wanted && wanted <= endLine);
  const outer = new Set(around.map(({ parent }) => parent));
  return around.filter(({ index }) => !outer.has(index));
}
