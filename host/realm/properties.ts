/** Reading, writing, defining and listing properties. */

import { toName } from "./operators.ts";
import { holdsFloats } from "./outline.ts";
import {
  bare,
  data,
  defineProperty,
  deleteProperty,
  get,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  hasOwn,
  type Indexed,
  isObject,
  type Key,
  list,
  ownKeys,
  SafeWeakMap,
  set,
  setPrototypeOf,
  toObject,
  unscopables,
} from "./primordials.ts";
import { proxyTargets } from "./proxies.ts";
import { changed, stored } from "./watch.ts";
import { boxed } from "./wire.ts";

/** In V8 these have lost a property, or had one become an accessor, so for-in has no cache. */
const dictionaries = new SafeWeakMap<object, true>();

/** V8's `ForInFeedback`. */
const ForIn = { KeysAndIndices: 1, Keys: 3, Any: 7 };

let lastEnumeration = ForIn.Any;

/** Whether V8 would have taken these keys from the object's map, as far as a host can tell. */
function enumerationOf(object: object, keys: string[]): number {
  if (proxyTargets.has(object) || dictionaries.has(object)) return ForIn.Any;
  if (getPrototypeOf(object) === null) return ForIn.Any;
  let feedback = ForIn.KeysAndIndices;
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i] as string;
    const descriptor = getOwnPropertyDescriptor(object, key);
    if (!descriptor || `${+key >>> 0}` === key) return ForIn.Any;
    if (!hasOwn(descriptor, "value")) feedback = ForIn.Keys;
  }
  return feedback;
}

export function define(object: object, key: Key, value: unknown): void {
  defineProperty(object, key, data(value));
  stored(object, key);
}

function superHolder(home: object, key: unknown, verb: string): object {
  const holder = getPrototypeOf(home);
  if (holder !== null) return holder;
  const doing = verb === "read" ? "reading" : "setting";
  throw new TypeError(`Cannot ${verb} properties of null (${doing} '${String(toName(key))}')`);
}

export const properties = {
  Get(object: Indexed, key: Key | number) {
    const value = object[key];
    const isWholeElement = typeof key === "number" && typeof value === "number" && value % 1 === 0;
    return isWholeElement && holdsFloats(object) ? boxed(value) : value;
  },

  Set(object: Indexed, key: Key, value: unknown, isStrict: boolean) {
    if (isStrict || object === undefined || object === null) object[key] = value;
    else set(toObject(object), key, value, object);
    stored(object, key);
  },

  Define: define,

  Delete(object: Indexed, key: Key, isStrict: boolean) {
    const mayThrow = isStrict || object === undefined || object === null;
    const isGone = mayThrow ? delete object[key] : deleteProperty(toObject(object), key);
    if (isObject(object)) dictionaries.set(object, true);
    stored(object, key);
    return isGone;
  },

  GetSuper: (receiver: unknown, home: object, key: Key) =>
    get(superHolder(home, key, "read"), key, receiver),

  SetSuper(receiver: unknown, home: object, key: unknown, value: unknown, isStrict: boolean) {
    const holder = superHolder(home, key, "set");
    const name = toName(key);
    if (!set(holder, name, value, receiver) && isStrict) {
      throw new TypeError(`Cannot assign to read only property '${String(name)}' of object`);
    }
    stored(receiver, name);
    return value;
  },

  /** A null getter or setter leaves the one that is there. */
  DefineAccessor(object: object, key: Key, getter: never, setter: never, enumerable: boolean) {
    const descriptor: PropertyDescriptor = bare({ enumerable, configurable: true });
    if (getter !== null) descriptor.get = getter;
    if (setter !== null) descriptor.set = setter;
    if (hasOwn(object, key)) dictionaries.set(object, true);
    defineProperty(object, key, descriptor);
    stored(object, key);
  },

  DefineMethod(object: object, key: Key, method: unknown) {
    defineProperty(object, key, data(method, true, false));
  },

  GetPrototype: (object: object) => getPrototypeOf(object),

  SetPrototype(object: object, prototype: unknown) {
    if (prototype === null || isObject(prototype)) setPrototypeOf(object, prototype);
    changed(object);
    return object;
  },

  CopyProperties(target: object, source: unknown, ...excluded: unknown[]) {
    if (source === undefined || source === null) return target;
    const from = toObject(source);
    const keys = ownKeys(from);
    copying: for (let i = 0; i < keys.length; i++) {
      const key = keys[i] as Key;
      for (let j = 0; j < excluded.length; j++) if (toName(excluded[j]) === key) continue copying;
      if (getOwnPropertyDescriptor(from, key)?.enumerable) define(target, key, from[key]);
    }
    return target;
  },

  /** Whether a `with` on this object binds the name. */
  HasBinding(object: Indexed, name: string) {
    if (!(name in object)) return false;
    const hidden = object[unscopables];
    return !(isObject(hidden) && (hidden as Indexed)[name]);
  },

  Keys(object: object) {
    const keys = list<string>();
    for (const key in object) keys[keys.length] = key;
    lastEnumeration = enumerationOf(object, keys);
    return keys;
  },

  /** Of the keys that were listed last. */
  KeysFeedback: () => lastEnumeration,

  NextKey(object: object, keys: string[], index: number) {
    const key = keys[index] as string;
    return key in object ? key : undefined;
  },
};
