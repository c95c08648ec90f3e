/** The chosen value, and what it marks in the graph and the listing. */

import { useEffect } from "preact/hooks";
import type { LoopCycle, LoopsView, LoopValue, LoopView } from "#engine";
import { loopValue, type Mark, selection } from "../../state/index.ts";

export function isChosen({ offset, register }: LoopValue): boolean {
  return loopValue.value?.offset === offset && loopValue.value.register === register;
}

export function toggleChoice(value: LoopValue): void {
  const { offset, register } = value;
  if (isChosen(value)) selection.value = {};
  loopValue.value = isChosen(value) ? null : { offset, register };
}

export function cycleOf(loop: LoopView, value: LoopValue): LoopCycle | undefined {
  return value.cycle === null ? undefined : loop.cycles[value.cycle];
}

/** Its cycle, if it is in one; otherwise itself, where it is made and read. */
export function markOf(loop: LoopView, value: LoopValue): Mark {
  const cycle = cycleOf(loop, value);
  return {
    node: value.node,
    nodes: cycle?.nodes ?? [],
    lines: [...value.lines, ...(cycle?.lines ?? [])],
  };
}

/** A link holds only the value's name, and node ids change with each edit, so the marks follow. */
export function useMarksOfChosen(view: LoopsView | undefined): void {
  const chosen = loopValue.value;
  useEffect(() => {
    for (const loop of view?.loops ?? []) {
      const value = loop.values.find(isChosen);
      if (value) selection.value = markOf(loop, value);
    }
  }, [view, chosen]);
}
