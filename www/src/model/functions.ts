/** Which of a script's functions a place in its text means. */

export interface ScriptFunction {
  /** In the order that V8 prints them; the top level is 0. */
  index: number;
  name: string;
  line: number;
  start: number;
  end: number;
}

const TOP_LEVEL: ScriptFunction = { index: 0, name: "", line: 1, start: 0, end: 0 };
/** A line with no code of its own. */
const IDLE = /^\s*(?:\/[/*]|\*|$)/;

export function isTopLevel({ index }: ScriptFunction): boolean {
  return index === 0;
}

/** The first that the user wrote. */
export function firstFunction(functions: readonly ScriptFunction[]): ScriptFunction {
  const inner = functions.filter((it) => !isTopLevel(it));
  return least(inner, ({ start, name }) => (name ? start : 2 ** 31 + start)) ?? TOP_LEVEL;
}

/** The innermost. */
export function functionAround(functions: readonly ScriptFunction[], at: number) {
  const around = functions.filter((it) => !isTopLevel(it) && it.start <= at && at <= it.end);
  return least(around, ({ start, end }) => end - start) ?? functions.find(isTopLevel);
}

/**
 * The innermost around the caret. Outside them all it is one on the caret's line; and on a line with
 * no code, the one that was shown, which began at `previous`, or else the nearest.
 */
export function functionAtCaret(
  functions: readonly ScriptFunction[],
  text: string,
  caret: number,
  previous?: number,
): ScriptFunction {
  const inner = functions.filter((it) => !isTopLevel(it));
  const around = functionAround(functions, caret);
  if (around && !isTopLevel(around)) return around;

  const from = caret === 0 ? 0 : text.lastIndexOf("\n", caret - 1) + 1;
  const to = text.includes("\n", caret) ? text.indexOf("\n", caret) : text.length;
  const distance = ({ start, end }: ScriptFunction) => Math.max(start - caret, caret - end);
  const idle = IDLE.test(text.slice(from, to));
  return (
    least(
      inner.filter(({ start, end }) => start <= to && from <= end),
      distance,
    ) ??
    (idle
      ? (inner.find(({ start }) => start === previous) ?? least(inner, distance))
      : undefined) ??
    TOP_LEVEL
  );
}

function least<T>(items: readonly T[], measure: (item: T) => number): T | undefined {
  return items.reduce<T | undefined>(
    (best, item) => (best === undefined || measure(item) < measure(best) ? item : best),
    undefined,
  );
}
