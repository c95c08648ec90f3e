/** What each register is called. A name follows a local that the optimizer has moved. */

import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { MovedVariable } from "#engine";
import type { Field } from "./fields.ts";

type Names = Record<string, string>;

export function createNames(given: Field<Names>, declared: ReadonlySignal<Names>) {
  const movedVariables = signal<MovedVariable[]>([]);
  const names = computed(() => {
    const own = { ...declared.value, ...given.value };
    const arrived: Names = {};
    for (const { from, to } of movedVariables.value) {
      const name = own[from];
      if (name) arrived[to] = to in arrived ? `${arrived[to]}/${name}` : name;
    }
    return { ...declared.value, ...arrived, ...given.value };
  });
  return {
    movedVariables,
    /** The user's name for a register, or else its variable's. */
    nameOf: (register: string): string | undefined => names.value[register],
  };
}
