/**
 * Finds which variable a register holds, only where source positions leave no doubt.
 *
 * Parameters are in order. For a local, V8 gives its initializer a statement position and ends the
 * initializer's code with a store to it. Three facts single that store out: each local has a
 * register of its own, locals are below temporaries, and a temporary is stored only to be read.
 */

import type { ListingFunction, ListingRow } from "#engine";
import { type Declaration, type FunctionScope, functionAround } from "./scope.ts";

export interface Variable {
  register: string;
  name: string;
  /** Where it is declared, in `source`. */
  from: number;
  /** Where it appears in the source, if no other variable of the function has its name. */
  uses: number[];
}

type Listing = Pick<ListingFunction, "rows" | "parameterCount">;

/** `source` starts at script offset `start`. */
export function inferVariables(listing: Listing, source: string, start: number): Variable[] {
  const rows = listing.rows.map((row) => ({
    ...row,
    position: row.position === undefined ? undefined : row.position - start,
  }));
  const positions = rows.flatMap(({ position }) => position ?? []);
  const statements = rows.flatMap(({ position, isStatement }) => (isStatement && position) || []);
  // Only a script's top level has a position at its very start.
  const scope = positions.includes(-start)
    ? undefined
    : functionAround(source, positions, statements);
  if (!scope || scope.parameterCount + 1 !== listing.parameterCount) return [];

  const parameters = scope.parameters.map((it, index) => ({ ...it, register: `a${index}` }));
  const locals = scope.isDynamic ? [] : localsOf(scope, rows);
  const found = [...parameters, ...locals];
  const names = new Map<string, Set<string>>();
  for (const { register, name } of found)
    names.set(register, (names.get(register) ?? new Set()).add(name));
  return found
    .filter(({ register }) => names.get(register)?.size === 1)
    .map(({ register, name, from }) => ({
      register,
      name,
      from,
      uses: scope.usesOf(name) ?? [from],
    }));
}

function localsOf(scope: FunctionScope, rows: ListingRow[]) {
  const statements = new Map<number | undefined, number>();
  for (const [index, { position, isStatement }] of rows.entries()) {
    // A `for…in` or `for…of` repeats its variable's position, and stores to it after the last.
    if (isStatement) statements.set(position, index);
  }
  return scope.locals.flatMap((local) => {
    // When the optimizer drops a first load, the statement moves on into the initializer.
    let first = rows.length;
    for (let position = local.codeFrom; position < local.codeTo; position++) {
      first = Math.min(first, statements.get(position) ?? first);
    }
    const register = storeOf(local, rows, first);
    return register ? [{ ...local, register }] : [];
  });
}

/** The first store that the declaration's code does not read back, if it is also the lowest. */
function storeOf(
  { from, codeTo }: Declaration,
  rows: ListingRow[],
  first: number,
): string | undefined {
  const unread = new Set<number>();
  let lowest = Number.POSITIVE_INFINITY;
  for (let index = first; index < rows.length; index++) {
    const { position = from, reads = [], writes = [] } = rows[index] ?? {};
    if (position < from || position >= codeTo) break;
    for (const local of reads.flatMap(localsIn)) unread.delete(local);
    for (const local of writes.flatMap(localsIn)) {
      unread.add(local);
      lowest = Math.min(lowest, local);
    }
  }
  const [stored] = unread;
  return stored === lowest ? `r${lowest}` : undefined;
}

/** The indexes in `r2` or `r1-r3`. */
function localsIn(operand: string): number[] {
  const [first = 0, last = first] = operand.match(/(?<=\br)\d+/g)?.map(Number) ?? [0, -1];
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}
