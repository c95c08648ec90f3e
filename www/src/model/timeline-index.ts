import type { Timeline } from "#engine";

/** Built once for a timeline, so that the cost of a step does not grow with the function. */
class TimelineIndex {
  readonly stepsAt = new Map<number, number[]>();
  /** For each step, how many earlier ones share its offset. */
  readonly occurrences: number[] = [];
  readonly lastLine: number;
  readonly lastOffsetOn = new Map<number, number>();
  readonly #offsets: Int32Array;
  readonly #lines: Int32Array;

  constructor({ offsets, lines }: Timeline) {
    offsets.forEach((offset, step) => {
      const steps = this.stepsAt.get(offset) ?? [];
      this.stepsAt.set(offset, steps);
      this.occurrences.push(steps.push(step) - 1);
      const line = lines[step] ?? 0;
      if (offset > (this.lastOffsetOn.get(line) ?? -1)) this.lastOffsetOn.set(line, offset);
    });
    this.#offsets = Int32Array.from(this.stepsAt.keys()).sort();
    this.#lines = Int32Array.from(this.lastOffsetOn.keys()).sort();
    this.lastLine = this.#lines.at(-1) ?? 0;
  }

  /** The first step, if no instruction's offset is that small. */
  lastStepUpToOffset(limit: number): number {
    const offset = greatestUpTo(this.#offsets, limit);
    return offset < 0 ? 0 : (this.stepsAt.get(offset)?.at(-1) ?? 0);
  }

  lastStepUpToLine(limit: number): number {
    return this.lastStepUpToOffset(this.lastOffsetOn.get(greatestUpTo(this.#lines, limit)) ?? -1);
  }

  /** At the line's last instruction, or else at the first one after the line. */
  lastStepFromLine(line: number): number {
    if (this.lastOffsetOn.has(line)) return this.lastStepUpToLine(line);
    const before = this.lastOffsetOn.get(greatestUpTo(this.#lines, line)) ?? -1;
    return this.lastStepUpToOffset(this.#offsets.find((offset) => offset > before) ?? before);
  }
}

const indexes = new WeakMap<Timeline, TimelineIndex>();

export function indexOf(timeline: Timeline): TimelineIndex {
  const index = indexes.get(timeline) ?? new TimelineIndex(timeline);
  indexes.set(timeline, index);
  return index;
}

/** -1 if there is none. */
function greatestUpTo(sorted: Int32Array, limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? 0) <= limit) low = middle + 1;
    else high = middle;
  }
  return sorted[low - 1] ?? -1;
}
