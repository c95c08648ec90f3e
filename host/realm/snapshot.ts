/**
 * What the recording has been told about one object: its outline and its first entries.
 *
 * Looking again reports only what differs. It reads descriptors, and never touches a proxy of the
 * program's, so it runs none of the program's code.
 */

import { Callback, EntryKind, Shape } from "../protocol.ts";
import { type Outline, outlineOf } from "./outline.ts";
import {
  getOwnPropertyDescriptor,
  hasOwn,
  is,
  type Key,
  list,
  min,
  ownKeys,
  type SafeMap,
  SafeWeakMap,
  setPrototypeOf,
  standIns,
} from "./primordials.ts";
import { proxyTargets } from "./proxies.ts";
import { handleOf, isImmediate } from "./values.ts";
import { Held, report } from "./wire.ts";

/** src/trace/run/heap.rs has the same number. */
const MOST_ENTRIES = 100;
const ENOUGH = {};

export const privateFields = new SafeWeakMap<object, SafeMap<unknown, unknown>>();

export class Snapshot {
  readonly #handle: number;
  readonly #object: object;
  readonly #outline: Outline;
  /** Three for each entry: its kind, its key and its value. */
  readonly entries = list<unknown>();
  #told = { label: "", size: -1, count: 0 };
  #mention: ((handle: number) => void) | undefined;

  constructor(handle: number, object: object) {
    this.#handle = handle;
    this.#object = standIns.get(object) ?? object;
    this.#outline = outlineOf(this.#object);
  }

  look(): void {
    const object = this.#object;
    const target = proxyTargets.get(object);
    const size = this.#size();
    let count = 0;
    if (target) count = this.#put(0, EntryKind.Property, "[[Target]]", target);
    else if (this.#outline.shape === Shape.List) count = this.#elements(0, size);
    else if (size > 0) count = this.#members();
    const keys = target || size >= MOST_ENTRIES ? [] : ownKeys(object);
    const firstKey = this.#outline.shape === Shape.List ? this.#present(count) : 0;
    for (let i = firstKey; i < keys.length && count < MOST_ENTRIES; i++) {
      count = this.#property(count, keys[i] as Key);
    }
    privateFields.get(object)?.forEach((value, name) => {
      if (count < MOST_ENTRIES) count = this.#put(count, EntryKind.Property, name, value);
    });
    this.#close(count, size, this.#outline.label(object));
  }

  /** Looks, and reports everything again. `mention` gets each handle in the reports. */
  retell(mention: (handle: number) => void): void {
    this.entries.length = 0;
    this.#told = { label: "", size: -1, count: 0 };
    this.#mention = mention;
    try {
      this.look();
    } finally {
      this.#mention = undefined;
    }
  }

  /** Only the end of an array, a map or a set has changed. */
  lookAtEnd(): void {
    const { size: before, count, label } = this.#told;
    const size = this.#size();
    if (this.#isPlainList()) this.#close(this.#elements(min(before, size), size), size, label);
    else if (count === MOST_ENTRIES && size > before) this.#close(count, size, label);
    else this.look();
  }

  /** Only one property has changed. */
  lookAt(key: unknown): void {
    const { size, count, label } = this.#told;
    const { shape } = this.#outline;
    if (typeof key === "number" && key >>> 0 === key && this.#isPlainList()) {
      if (key < size) this.#elements(key, key + 1);
      else this.lookAtEnd();
      return;
    }
    const name = typeof key === "number" ? `${key}` : key;
    const isSimple = typeof name === "string" && shape === Shape.Object;
    if (!isSimple || proxyTargets.has(this.#object)) {
      this.look();
      return;
    }
    let position = 0;
    while (position < count && this.entries[position * 3 + 1] !== name) position++;
    if (position === MOST_ENTRIES) return;
    // An index sorts before the other keys, and a missing key may have been deleted.
    const isInPlace = position < count || !(name >= "0" && name < ":");
    if (!isInPlace || this.#property(position, name) === position) this.look();
    else if (position === count) this.#close(count + 1, size, label);
  }

  #held(value: unknown): unknown {
    if (isImmediate(value)) return value;
    const handle = handleOf(value);
    this.#mention?.(handle);
    return new Held(handle);
  }

  #size(): number {
    return this.#outline.size?.(this.#object) ?? 0;
  }

  #isPlainList(): boolean {
    const { size, count } = this.#told;
    return this.#outline.shape === Shape.List && count === min(size, MOST_ENTRIES);
  }

  /** How many of the first entries are not holes. */
  #present(count: number): number {
    let present = 0;
    for (let i = 0; i < count; i++) if (this.entries[i * 3] !== EntryKind.Empty) present++;
    return present;
  }

  #elements(from: number, to: number): number {
    const end = min(to, MOST_ENTRIES);
    for (let i = from; i < end; i++) {
      if (this.#property(i, i) === i) this.#put(i, EntryKind.Empty, i, undefined);
    }
    return end;
  }

  #members(): number {
    const { forEach, hasKeys } = this.#outline;
    let count = 0;
    try {
      forEach?.(this.#object, (value, key) => {
        if (count === MOST_ENTRIES) throw ENOUGH;
        count = hasKeys
          ? this.#put(count, EntryKind.Pair, key, value)
          : this.#put(count, EntryKind.Member, undefined, value);
      });
    } catch (thrown) {
      if (thrown !== ENOUGH) throw thrown;
    }
    return count;
  }

  /** Gives the next position, which is the same one if there was nothing to show. */
  #property(position: number, key: Key | number): number {
    const descriptor = getOwnPropertyDescriptor(this.#object, key);
    if (!descriptor || (!descriptor.enumerable && typeof key !== "number")) return position;
    if (hasOwn(descriptor, "value")) {
      return this.#put(position, EntryKind.Property, key, descriptor.value);
    }
    return this.#put(position, EntryKind.Accessor, key, descriptor.get ? 1 + +!!descriptor.set : 0);
  }

  #put(position: number, kind: number, key: unknown, value: unknown): number {
    const { entries } = this;
    const at = position * 3;
    if (entries[at] !== kind || !is(entries[at + 1], key) || !is(entries[at + 2], value)) {
      entries[at] = kind;
      entries[at + 1] = key;
      entries[at + 2] = value;
      report(Callback.Entry, this.#handle, [position, kind, this.#held(key), this.#held(value)]);
    }
    return position + 1;
  }

  #close(count: number, size: number, label: string): void {
    const told = this.#told;
    if (told.count === count && told.size === size && told.label === label) return;
    this.entries.length = count * 3;
    this.#told = { label, size, count };
    report(Callback.Outline, this.#handle, [this.#outline.shape, count, size, this.#held(label)]);
  }
}
setPrototypeOf(Snapshot.prototype, null);
