/**
 * The global object that the program sees.
 *
 * It is a plain object that holds the names listed here, and is not the realm's own. The only ways
 * from a value to that one go through code made from a string, and all of those are closed.
 */

import { Callback, Refusal } from "../protocol.ts";
import { showAs } from "./outline.ts";
import {
  bare,
  data,
  defineHidden,
  defineProperty,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  hasOwn,
  type Indexed,
  isExtensible,
  isObject,
  set,
  setPrototypeOf,
  standIns,
} from "./primordials.ts";
import { knownProxies } from "./proxies.ts";
import { show, stored } from "./watch.ts";
import { callback } from "./wire.ts";

export const BUILT_INS = `
  undefined NaN Infinity isFinite isNaN parseFloat parseInt escape unescape
  decodeURI decodeURIComponent encodeURI encodeURIComponent
  Object Boolean Symbol Number BigInt Math Date String RegExp JSON Reflect Promise Iterator
  Error AggregateError EvalError RangeError ReferenceError SuppressedError SyntaxError TypeError URIError
  Array Map Set WeakMap WeakSet WeakRef FinalizationRegistry DisposableStack AsyncDisposableStack
  ArrayBuffer SharedArrayBuffer DataView Atomics Int8Array Uint8Array Uint8ClampedArray Int16Array
  Uint16Array Int32Array Uint32Array BigInt64Array BigUint64Array Float16Array Float32Array Float64Array
  Proxy Intl Temporal`
  .trim()
  .split(/\s+/);

export const global: Indexed = {};

/** The interpreter notes the attempt, and words the message. */
export function refusal(what: number): Error {
  const message = callback(Callback.Refused, [what]) as string;
  return what === Refusal.CodeFromString ? new EvalError(message) : new Error(message);
}

export function furnishGlobal(): void {
  for (const name of BUILT_INS) {
    const descriptor = getOwnPropertyDescriptor(globalThis, name);
    if (!descriptor) continue;
    const isFixed = descriptor.writable === false;
    defineProperty(global, name, data((globalThis as Indexed)[name], !isFixed, false, !isFixed));
  }
  const own = {
    eval(code: unknown) {
      if (typeof code === "string") throw refusal(Refusal.CodeFromString);
      return code;
    },
    print: (...values: unknown[]) => writeLine(values, false),
    log: (...values: unknown[]) => writeLine(values, true),
  };
  defineHidden(global, "globalThis", global);
  defineHidden(global, "Function", closeFunctionConstructors());
  defineHidden(global, "eval", own.eval);
  defineHidden(global, "print", own.print);
  defineHidden(global, "console", { log: own.log });
  showAs("globalThis", global);
  knownProxies(global);
  hideHostStack();
}

/** Gives what stands for `Function`. */
function closeFunctionConstructors(): object {
  const refuse = () => {
    throw refusal(Refusal.CodeFromString);
  };
  const closed = (sample: object, parent: object) => {
    const prototype = getPrototypeOf(sample);
    // Not a proxy of the real one, so that no trap that is left out can reach it.
    const inert = setPrototypeOf(Object.bind(undefined), parent);
    defineProperty(inert, "name", data(prototype.constructor.name, false, false));
    defineProperty(inert, "prototype", data(prototype, false, false, false));
    const standIn = new Proxy(inert, bare({ apply: refuse, construct: refuse }));
    standIns.set(standIn, inert);
    defineProperty(prototype, "constructor", { value: standIn });
    return standIn;
  };
  const plain = closed(() => {}, Function.prototype);
  for (const sample of [function* () {}, async () => {}, async function* () {}]) {
    closed(sample, plain);
  }
  return plain;
}

/** The host's frames are not the program's, and they name files and hold objects. */
function hideHostStack(): void {
  defineProperty(Error, "stackTraceLimit", data(0, false, false, false));
  defineProperty(Error, "prepareStackTrace", { get() {}, set() {}, configurable: false });
}

/** `console.log` writes an object out, and `print` converts it. */
function writeLine(values: unknown[], opensObjects: boolean): void {
  for (let i = 0; i < values.length; i++) {
    if (!opensObjects || !isObject(values[i])) values[i] = String(values[i]);
  }
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (typeof value === "string") callback(Callback.Print, [], undefined, value);
    else callback(Callback.Print, [show(value)]);
  }
  callback(Callback.EndLine, []);
}

function requireGlobal(name: string): void {
  if (!(name in global)) throw new ReferenceError(`${name} is not defined`);
}

export const globals = {
  Global: () => global,

  LoadGlobal(name: string, isInsideTypeof: boolean) {
    const value = global[name];
    if (value === undefined && !isInsideTypeof) requireGlobal(name);
    return value;
  },

  StoreGlobal(name: string, value: unknown, isStrict: boolean) {
    if (isStrict) {
      requireGlobal(name);
      global[name] = value;
    } else set(global, name, value);
    stored(global, name);
  },

  /** A `var`, or a function if there is one. */
  DeclareGlobal(name: string, closure: unknown) {
    const existing = getOwnPropertyDescriptor(global, name);
    if (existing && closure === undefined) return;
    if (!existing && !isExtensible(global)) throw new TypeError(`Cannot add property ${name}`);
    if (existing?.configurable === false) {
      if (!hasOwn(existing, "value") || !existing.writable || !existing.enumerable) {
        throw new SyntaxError(`Identifier '${name}' has already been declared`);
      }
    }
    defineProperty(global, name, data(closure, true, true, false));
    stored(global, name);
  },

  NewRequire: () =>
    function require() {
      throw refusal(Refusal.Require);
    },
};
