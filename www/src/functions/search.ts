import type { Choice } from "./choices.ts";

/**
 * `#12` is an index in the dump, and `:40` the nearest function at or before a line. Anything else
 * is part of a name: whole names come first, then those that start with it.
 */
export function searchChoices(choices: Choice[], query: string): Choice[] {
  const wanted = query.trim().toLowerCase();
  const [, sigil, digits] = /^([#:])(\d+)$/.exec(wanted) ?? [];
  if (sigil === "#") return choices.filter(({ index }) => index === Number(digits));
  if (sigil === ":") {
    const before = choices.filter(({ line }) => line !== undefined && line <= Number(digits));
    const nearest = before.reduce((most, { line = 0 }) => Math.max(most, line), 0);
    return before.filter(({ line }) => line === nearest);
  }
  if (!wanted) return choices;
  const ranks: [Choice[], Choice[], Choice[]] = [[], [], []];
  for (const choice of choices) {
    const name = choice.name.toLowerCase();
    if (name.includes(wanted))
      ranks[name === wanted ? 0 : name.startsWith(wanted) ? 1 : 2].push(choice);
  }
  return ranks.flat();
}
