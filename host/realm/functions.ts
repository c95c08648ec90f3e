/** Closures as the host's own functions, so that built-ins can call them; classes; and calls. */

import { Callback, Tag } from "../protocol.ts";
import {
  apply,
  bare,
  type Callable,
  construct,
  create,
  data,
  defineProperty,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  getterOf,
  type Indexed,
  intercept,
  isObject,
  type Key,
  setPrototypeOf,
  standIns,
} from "./primordials.ts";
import { classConstructor, method, ordinary } from "./shells.ts";
import { hasTag, register } from "./values.ts";
import { changed } from "./watch.ts";
import { callback } from "./wire.ts";

const Kind = { Ordinary: 0, Method: 1, Class: 2, Generator: 3, Async: 4, AsyncGenerator: 5 };

const FUNCTION = Function.prototype;
const OBJECT = Object.prototype;
export const GENERATOR_FUNCTION = getPrototypeOf(function* () {});
export const ASYNC_FUNCTION = getPrototypeOf(async () => {});
export const ASYNC_GENERATOR_FUNCTION = getPrototypeOf(async function* () {});
export const GENERATOR: object = GENERATOR_FUNCTION.prototype;
export const ASYNC_GENERATOR: object = ASYNC_GENERATOR_FUNCTION.prototype;

const descriptionOf = getterOf<string | undefined>(Symbol.prototype, "description");
const CONSTRUCTS_NOTHING = bare({ construct: () => OBJECT });

function resumable(closure: object, kind: object, instances?: object): object {
  setPrototypeOf(closure, kind);
  if (instances) defineProperty(closure, "prototype", data(create(instances), true, false, false));
  return closure;
}

function shell(kind: number, name: string, length: number): object {
  switch (kind) {
    case Kind.Ordinary:
      return ordinary(name, length);
    case Kind.Class:
      return classConstructor(name, length);
    case Kind.Generator:
      return resumable(method(name, length), GENERATOR_FUNCTION, GENERATOR);
    case Kind.Async:
      return resumable(method(name, length), ASYNC_FUNCTION);
    case Kind.AsyncGenerator:
      return resumable(method(name, length), ASYNC_GENERATOR_FUNCTION, ASYNC_GENERATOR);
    default:
      return method(name, length);
  }
}

function isConstructor(value: unknown): boolean {
  try {
    return isObject(construct(new Proxy(value as Callable, CONSTRUCTS_NOTHING), []));
  } catch {
    return false;
  }
}

/** An object that inherits from the function's `prototype`, or else from `fallback`. */
export function instanceOf(maker: Indexed, fallback: object): object {
  const { prototype } = maker;
  return create(isObject(prototype) ? prototype : fallback);
}

export function showSourceText(): void {
  intercept(FUNCTION, "toString", (original, receiver) =>
    hasTag(receiver, Tag.Closure)
      ? callback(Callback.SourceText, [receiver])
      : apply(original, standIns.get(receiver as object) ?? receiver, []),
  );
}

export const functions = {
  NewFunction(kind: number, name: string, length: number) {
    const closure = shell(kind, name, length);
    register(closure, Tag.Closure);
    return closure;
  },

  /** A class may have a member called `name`, which stays. */
  SetFunctionName(closure: object, key: Key, prefix: string) {
    if (getOwnPropertyDescriptor(closure, "name")?.value !== "") return closure;
    const description = typeof key === "symbol" ? descriptionOf(key) : undefined;
    const symbolic = description === undefined ? "" : `[${description}]`;
    const name = typeof key === "symbol" ? symbolic : key;
    defineProperty(closure, "name", data(`${prefix}${name}`, false, false));
    changed(closure);
    return closure;
  },

  /** Links a class to what it extends, and gives its prototype. */
  Inherit(closure: Indexed, isDerived: boolean, parent: Indexed | null) {
    let inherited: unknown = isDerived ? null : OBJECT;
    if (isDerived && parent !== null) {
      if (!isConstructor(parent)) {
        const shown = isObject(parent) ? `#<${typeof parent}>` : String(parent);
        throw new TypeError(`Class extends value ${shown} is not a constructor or null`);
      }
      inherited = parent.prototype;
      if (inherited !== null && !isObject(inherited)) {
        throw new TypeError(
          `Class extends value does not have valid prototype property ${String(inherited)}`,
        );
      }
      setPrototypeOf(closure, parent);
    }
    return setPrototypeOf(closure.prototype, inherited as object | null);
  },

  NewInstance: (newTarget: Indexed) => instanceOf(newTarget, OBJECT),
  IsConstructor: isConstructor,
  Call: (callee: Callable, receiver: unknown, ...values: unknown[]) =>
    apply(callee, receiver, values),
  Construct: (callee: Callable, newTarget: Callable, ...values: unknown[]) =>
    construct(callee, values, newTarget),
  ArgumentList: (arrayLike: unknown[]) => apply((...values) => values, undefined, arrayLike),
};
