/** Where the variables that live in registers appear in the source. */

import { computed } from "@preact/signals";
import { perDoc } from "../model/index.ts";

const WORD = /[\p{ID_Continue}$]*/uy;

export const usesOf = perDoc(({ inspected }) =>
  computed(() => {
    if (!inspected.value) return [];
    const { summary, instructions, program } = inspected.value;
    // The optimizer's input loads or stores a variable for each expression that names it.
    const transfers = instructions.input.filter(({ opcode }) => /^(Ldar|Star|Mov)$/.test(opcode));
    const places = new Set([
      ...summary.variables.map(({ declaredAt }) => declaredAt),
      ...transfers.flatMap(({ range }) => range?.[0] ?? []),
    ]);
    const innermostFirst = summary.variables.toSorted((a, b) => b.scope[0] - a.scope[0]);
    return [...places].flatMap((from) => {
      WORD.lastIndex = from;
      const word = WORD.exec(program.origin.text)?.[0];
      const variable = innermostFirst.find(
        ({ name, scope }) => name === word && scope[0] <= from && from <= scope[1],
      );
      return variable ? { register: variable.register, from, to: from + variable.name.length } : [];
    });
  }),
);
