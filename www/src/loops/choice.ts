/** The chosen value, and what it marks in the graph and the listing. */

import { useEffect } from "preact/hooks";
import type { LoopCycle, LoopsView, LoopValue, LoopView } from "#engine";
import { type Mark, useDoc } from "../model/index.ts";

export function useChoice() {
  const { loopValue, selection } = useDoc();
  const isChosen = ({ offset, register }: LoopValue) =>
    loopValue.value?.offset === offset && loopValue.value.register === register;
  const toggleChoice = (loop: LoopView, value: LoopValue) => {
    const { offset, register } = value;
    selection.value = isChosen(value) ? {} : markOf(loop, value);
    loopValue.value = isChosen(value) ? null : { offset, register };
  };
  return { isChosen, toggleChoice };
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

/**
 * A link holds only the value's name, and node ids change with each edit, so the marks follow. They
 * never replace a selection of something else.
 */
export function useMarksOfChosen(view: LoopsView | undefined): void {
  const [{ selection }, { isChosen }] = [useDoc(), useChoice()];
  useEffect(() => {
    const { node, register } = selection.peek();
    for (const loop of view?.loops ?? []) {
      const value = loop.values.find(isChosen);
      if (value && register === undefined && (node ?? value.node) === value.node)
        selection.value = markOf(loop, value);
    }
  }, [view]);
}
