/**
 * The host's functions that stand for closures. Calling one runs the closure's bytecode.
 *
 * Redefining a function's name or length makes it several times slower to create. So the name comes
 * from a computed key, and each common length has a literal.
 */

// biome-ignore-all lint/complexity/noArguments: a rest parameter would leave out the named ones.

import { Callback } from "../protocol.ts";
import { data, defineProperty } from "./primordials.ts";
import { reenter } from "./wire.ts";

type Shell = Record<string, (this: unknown, ...values: unknown[]) => unknown>;

export function ordinary(name: string, length: number): object {
  const call = (receiver: unknown, values: IArguments, newTarget: unknown): unknown =>
    reenter(Callback.Call, [closure, receiver, newTarget], values);
  // biome-ignore format: one literal to a line.
  const holder: Shell =
    length === 1 ? { [name]: function (_a) { return call(this, arguments, new.target); } }
    : length === 2 ? { [name]: function (_a, _b) { return call(this, arguments, new.target); } }
    : { [name]: function () { return call(this, arguments, new.target); } };
  const closure = withLength(holder[name] as object, length, 2);
  return closure;
}

export function method(name: string, length: number): object {
  const call = (receiver: unknown, values: IArguments): unknown =>
    reenter(Callback.Call, [closure, receiver, undefined], values);
  // biome-ignore format: one literal to a line.
  const holder: Shell =
    length === 1 ? { [name](_a) { return call(this, arguments); } }
    : length === 2 ? { [name](_a, _b) { return call(this, arguments); } }
    : { [name]() { return call(this, arguments); } };
  const closure = withLength(holder[name] as object, length, 2);
  return closure;
}

/** Derived, so that the host makes no instance: the interpreter does, if the class is a base. */
export function classConstructor(name: string, length: number): object {
  const closure = class Closure extends null {
    constructor(...values: unknown[]) {
      // biome-ignore lint/correctness/noConstructorReturn: see above.
      return reenter(Callback.Call, [Closure, undefined, new.target], values) as Closure;
    }
  };
  return defineProperty(withLength(closure, length, 0), "name", data(name, false, false));
}

function withLength(closure: object, length: number, longestLiteral: number): object {
  if (length > longestLiteral) defineProperty(closure, "length", data(length, false, false));
  return closure;
}
