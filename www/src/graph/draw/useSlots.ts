/** A part that comes into view takes over the elements of a like one that has left, which is less work than new ones. */

import { useRef } from "preact/hooks";

export interface Slot {
  key: number;
  id: number;
  kind: string;
}

/** The slots keep their order, since moving an element costs as much as making it. */
export function useSlots(ids: number[], kindOf: (id: number) => string = () => ""): Slot[] {
  const { current: state } = useRef({ slots: [] as Slot[], made: 0 });
  const kinds = new Map(ids.map((id) => [id, kindOf(id)]));
  const held = new Set(state.slots.map(({ id }) => id));
  const waiting = new Set(ids.filter((id) => !held.has(id)));
  const queues = new Map([...new Set(kinds.values())].map((kind) => [kind, [] as number[]]));
  for (const [id, kind] of kinds) if (waiting.has(id)) queues.get(kind)?.push(id);
  const slot = (key: number, id: number) => ({ key, id, kind: kinds.get(id) ?? "" });

  const kept = state.slots.flatMap(({ key, id, kind }) => {
    const heir = kinds.has(id) ? id : queues.get(kind)?.shift();
    if (heir === undefined) return [];
    waiting.delete(heir);
    return slot(key, heir);
  });
  state.slots = [...kept, ...[...waiting].map((id) => slot(state.made++, id))];
  return state.slots;
}
