/** Timing that needs no engine. */

export function timed(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Noise only adds time, and comes in spells. So all sides take turns, and each keeps its best. */
export async function bestOf<Side extends string>(
  turns: number,
  turn: () => Record<Side, number> | Promise<Record<Side, number>>,
): Promise<Record<Side, number>> {
  const best = await turn();
  for (let taken = 1; taken < turns; taken++) {
    const next = await turn();
    for (const side in best) best[side] = Math.min(best[side], next[side]);
  }
  return best;
}
