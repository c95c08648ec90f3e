/** Cuts a long script down to the part around one function, so that a link does not carry it all. */

import type { Scene } from "./scene.ts";

const WHOLE_UP_TO = 800;
/** How far to look for the function's first and last line; minified code has none nearby. */
const REACH = 400;

type Source = Pick<Scene, "source" | "sourceStart">;

export function excerptOf({ listing, source, sourceStart }: Source & { listing: string }): Source {
  if (source.length <= WHOLE_UP_TO) return { source, sourceStart };
  const positions = Array.from(listing.matchAll(/\b(\d+) [SEse]>/g), ([, at]) => Number(at))
    .map((at) => at - sourceStart)
    .filter((at) => at >= 0 && at <= source.length)
    .sort((a, b) => a - b);
  const [first, last] = [positions[0], positions.at(-1)];
  if (first === undefined || last === undefined) return { source, sourceStart };

  const [floor, ceiling] = [Math.max(0, first - REACH), Math.min(source.length, last + REACH)];
  const lines = linesOf(source, floor, ceiling);
  const body = lines.findLastIndex((line) => line.start <= first);
  const depth = lines[body]?.indent ?? 0;
  const opening = lines.findLast((line, index) => index < body && line.indent < depth);
  const top = opening ?? lines[body];
  const closing = lines.find((line) => line.end >= last && line.indent <= (top?.indent ?? 0));
  const start = top?.start ?? floor;
  return { source: source.slice(start, closing?.end ?? ceiling), sourceStart: sourceStart + start };
}

/** Blank lines count as infinitely indented, so that they never open or close anything. */
function linesOf(source: string, from: number, to: number) {
  let start = from;
  return source
    .slice(from, to)
    .split("\n")
    .map((text) => {
      const indent = text.search(/\S/);
      const line = { start, end: start + text.length, indent: indent < 0 ? Infinity : indent };
      start = line.end + 1;
      return line;
    });
}
