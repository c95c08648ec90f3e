/**
 * The table of the values that the interpreter refers to by handle.
 *
 * Each value has one handle, so the interpreter compares handles. The exception is a long string,
 * whose hash would cost as much as its characters.
 */

import { Tag } from "../protocol.ts";
import { list, SafeMap } from "./primordials.ts";

const SHORT = 32;
const RECENT = 64;

export const values = list<unknown>();
export const tags = list<number>();
const handles = new SafeMap<unknown, number>();
/** The last long string of each length, roughly: a parser reads its input again and again. */
const recent = list<number>();

let onFresh: ((handle: number) => void) | undefined;

export function watchFreshValues(listener: typeof onFresh): void {
  onFresh = listener;
}

export function handleOf(value: unknown): number {
  if (typeof value !== "string" || value.length <= SHORT) {
    return handles.get(value) ?? register(value, tagOf(value));
  }
  const known = recent[value.length % RECENT];
  if (known !== undefined && values[known] === value) return known;
  recent[value.length % RECENT] = values.length;
  return add(value, Tag.LongString);
}

/** Gives a value that has no handle yet a tag that `typeof` could not. */
export function register(value: unknown, tag: number): number {
  handles.set(value, values.length);
  return add(value, tag);
}

/** It crosses as itself, with no handle. */
export function isImmediate(value: unknown): boolean {
  return typeof value === "number" || typeof value === "boolean" || (value ?? null) === null;
}

export function hasTag(value: unknown, tag: number): boolean {
  return tags[handles.get(value) ?? 0] === tag;
}

function add(value: unknown, tag: number): number {
  const handle = values.length;
  values[handle] = value;
  tags[handle] = tag;
  onFresh?.(handle);
  return handle;
}

function tagOf(value: unknown): number {
  switch (typeof value) {
    case "string":
      return Tag.ShortString;
    case "symbol":
      return Tag.Symbol;
    case "bigint":
      return value >= -(2n ** 63n) && value < 2n ** 63n ? Tag.SmallBigInt : Tag.BigInt;
    case "function":
      return Tag.Builtin;
    default:
      return Tag.Object;
  }
}

// The interpreter knows these by number: the two that are falsy, what it asks for most, and the
// strings of one character.
handleOf("");
handleOf(0n);
handleOf(Symbol.iterator);
handleOf(Symbol.asyncIterator);
handleOf(Function.prototype.call);
handleOf(Function.prototype.apply);
for (let code = 0; code < 256; code++) handleOf(String.fromCharCode(code));
