/**
 * The built-ins as they were before the program ran.
 *
 * The code in this folder shares a realm with a program that may change any prototype. So it calls
 * only what is captured here, never iterates or spreads an array of its own, and keeps its data in
 * containers that inherit nothing. Global names are safe: the program has another global object.
 */

export type Callable = (...values: never[]) => unknown;
export type Key = string | symbol;
/** Any value, indexed as the program would index it. */
export type Indexed = Record<PropertyKey, unknown>;

export const { apply, construct, deleteProperty, get, has, ownKeys, set } = Reflect;
export const { defineProperty: tryToDefine, getOwnPropertyDescriptor } = Reflect;
export const { create, defineProperty, freeze, getPrototypeOf, hasOwn, is } = Object;
export const { isExtensible, setPrototypeOf } = Object;
export const { isArray } = Array;
export const { min } = Math;
export const toObject = Object;
export const { asyncIterator, iterator, toStringTag, unscopables } = Symbol;

const { bind, call } = Function.prototype;

/** A method as a function of its receiver. */
export function uncurry<Result>(
  method: ((...values: never[]) => Result) | undefined,
): (receiver: unknown, ...values: unknown[]) => Result {
  return apply(bind, call, [method]);
}

export function getterOf<Result>(prototype: object, key: Key): (receiver: unknown) => Result {
  return uncurry(getOwnPropertyDescriptor(prototype, key)?.get as () => Result);
}

export const charCodeAt = uncurry(String.prototype.charCodeAt);
export const slice = uncurry(String.prototype.slice);

export function isObject(value: unknown): value is object {
  return typeof value === "object" ? value !== null : typeof value === "function";
}

/** It has no methods, and no setter can watch it grow. */
export function list<Item>(): Item[] {
  return setPrototypeOf([], null);
}

function sealOff(target: { prototype: object }, source: { prototype: object }): void {
  for (const key of ownKeys(source.prototype)) {
    const descriptor = getOwnPropertyDescriptor(source.prototype, key);
    if (descriptor && key !== "constructor") defineProperty(target.prototype, key, descriptor);
  }
}

// biome-ignore-start lint/complexity/noUselessConstructor: in Node 20 a default one iterates an array.
export class SafeMap<K, V> extends Map<K, V> {
  constructor() {
    super();
  }
}
export class SafeWeakMap<K extends object, V> extends WeakMap<K, V> {
  constructor() {
    super();
  }
}
// biome-ignore-end lint/complexity/noUselessConstructor: see above.
sealOff(SafeMap, Map);
sealOff(SafeWeakMap, WeakMap);
// `super` calls whatever its class inherits from, and that is now fixed.
freeze(SafeMap);
freeze(SafeWeakMap);

class DataDescriptor {
  value: unknown;
  writable: boolean;
  enumerable: boolean;
  configurable: boolean;

  constructor(value: unknown, writable: boolean, enumerable: boolean, configurable: boolean) {
    this.value = value;
    this.writable = writable;
    this.enumerable = enumerable;
    this.configurable = configurable;
  }
}
setPrototypeOf(DataDescriptor.prototype, null);

export function data(value: unknown, writable = true, enumerable = true, configurable = true) {
  return new DataDescriptor(value, writable, enumerable, configurable) as PropertyDescriptor;
}

/** As a built-in method is: writable and configurable, but not enumerable. */
export function defineHidden(object: object, key: Key, value: unknown): void {
  defineProperty(object, key, data(value, true, false));
}

/** For descriptors and proxy handlers, whose missing fields would be looked up the chain. */
export function bare<Fields extends object>(fields: Fields): Fields {
  return setPrototypeOf(fields, null);
}

/** Replaces a built-in function with one that has its name, its length and its properties. */
export function intercept(
  owner: object,
  key: Key,
  handle: (original: Callable, receiver: unknown, values: unknown[]) => unknown,
): void {
  const original = get(owner, key);
  if (typeof original !== "function") return;
  const standIn = new Proxy(original, bare({ apply: handle }));
  standIns.set(standIn, original);
  defineHidden(owner, key, standIn);
}

/** What each proxy of the host's own stands for. Looking at one looks at that instead. */
export const standIns = new SafeWeakMap<object, object>();
