/** The piece of source that is being visited, in its line. */

type Range = readonly [number, number];

const CONTEXT = 24;
const LONGEST = 160;

/** A piece of source on one line. */
export function snippet(source: string, [from, to]: Range): string {
  const text = source.slice(from, Math.min(to, from + LONGEST)).replace(/\s+/g, " ");
  return to - from > LONGEST ? `${text}…` : text;
}

export function Excerpt({ source, range }: { source: string; range: Range | undefined }) {
  const [from, to] = range ?? [0, 0];
  const before = /.*$/.exec(source.slice(Math.max(0, from - CONTEXT), from))?.[0] ?? "";
  const after = /^.*/.exec(source.slice(to, to + LONGEST))?.[0] ?? "";
  return (
    <section class="generator-excerpt" aria-label="Being visited">
      <h2 class="caption">Visiting</h2>
      {range && (
        <p class="code">
          {before.length === CONTEXT && "…"}
          {before.trimStart()}
          <mark>{snippet(source, range)}</mark>
          {after}
        </p>
      )}
    </section>
  );
}
