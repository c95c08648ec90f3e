/** Making values. */

import { create, data, defineProperty, freeze } from "./primordials.ts";

const ERRORS = [TypeError, ReferenceError, RangeError, SyntaxError, Error];

export const literals = {
  NewArray: (...elements: unknown[]) => elements,
  NewObject: (hasNullPrototype: boolean) => (hasNullPrototype ? create(null) : {}),
  /** Of an object that holds only data, and that the program never sees. */
  Clone: (boilerplate: object) => ({ ...boilerplate }),
  NewBigInt: (digits: string) => BigInt(digits),
  NewRegExp: (pattern: string, flags: string) => new RegExp(pattern, flags),
  NewTemplate: (cooked: unknown[], raw: unknown[]) =>
    freeze(defineProperty(cooked, "raw", data(freeze(raw), false, false, false))),
  NewError: (kind: number, message: string) => new (ERRORS[kind] ?? Error)(message),
  IteratorResult: (value: unknown, done: boolean) => ({ value, done }),
  Spread: (iterable: Iterable<unknown>) => [...iterable],
};
