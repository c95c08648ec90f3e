/** Which of a script's functions a place in its text means. */

import type { SourceFunction } from "#engine";

type Functions = readonly SourceFunction[];

/** A line with no code of its own. */
const IDLE = /^\s*(?:\/[/*]|\*|$)/;

const written = (functions: Functions) =>
  functions.filter(({ isTopLevel, start, end }) => !isTopLevel && start < end);

/** In CommonJS that is the wrapper, inside the script that makes it. */
export function topLevelOf(functions: Functions): SourceFunction | undefined {
  const levels = functions.filter(({ isTopLevel }) => isTopLevel);
  return levels.find(({ parent }) => parent !== undefined) ?? levels[0];
}

export function titleOfFunction({ name, isTopLevel }: { name: string; isTopLevel?: boolean }) {
  return isTopLevel ? "(top level)" : name || "(anonymous)";
}

/** The first that has a name, if any has. */
export function firstFunction(functions: Functions): SourceFunction | undefined {
  const first = least(written(functions), ({ start, name }) => (name ? start : 2 ** 31 + start));
  return first ?? topLevelOf(functions);
}

/** The innermost. */
export function functionAround(functions: Functions, at: number): SourceFunction | undefined {
  const around = written(functions).filter(({ start, end }) => start <= at && at <= end);
  // Where one ends and the next begins, the character belongs to the next.
  const inside = around.filter(
    ({ end, start }) => at < end || !around.some((it) => it.start === end && it.start > start),
  );
  return least(inside, ({ start, end }) => end - start) ?? topLevelOf(functions);
}

/**
 * The innermost around the caret. Outside them all it is one on the caret's line; and on a line with
 * no code, the one that was shown, which began at `previous`, or else the nearest.
 */
export function functionAtCaret(
  functions: Functions,
  text: string,
  caret: number,
  previous?: number,
): SourceFunction | undefined {
  const around = functionAround(functions, caret);
  if (!around?.isTopLevel) return around;

  const from = caret === 0 ? 0 : text.lastIndexOf("\n", caret - 1) + 1;
  const to = text.includes("\n", caret) ? text.indexOf("\n", caret) : text.length;
  const inner = written(functions);
  // An outer function is never further away than those in it, and wins a tie by its length.
  const distance = ({ start, end }: SourceFunction) =>
    Math.max(start - caret, caret - end) + 1 / (end - start + 1);
  const onLine = inner.filter(({ start, end }) => start <= to && from <= end);
  if (onLine.length > 0) return least(onLine, distance);
  if (!IDLE.test(text.slice(from, to))) return around;
  return inner.find(({ start }) => start === previous) ?? least(inner, distance) ?? around;
}

function least<T>(items: readonly T[], measure: (item: T) => number): T | undefined {
  return items.reduce<T | undefined>(
    (best, item) => (best === undefined || measure(item) < measure(best) ? item : best),
    undefined,
  );
}
