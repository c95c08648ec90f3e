/** Reads and writes values in the engine's memory, and calls back into the interpreter. */

import { BOXED, Callback, type Engine, Status, Tag } from "../protocol.ts";
import { apply, bare, charCodeAt, create, freeze, list, min } from "./primordials.ts";
import { handleOf, tags, values } from "./values.ts";

const { fromCharCode } = String;
const CANONICAL_NAN = 0x7ff8_0000;

/** Thrown through built-ins when the run has ended. Catching it wakes nothing up. */
const HALT = freeze(create(null));

/** Passed as arguments, these take about 128 KB of stack. */
const HEADROOM = new Array(16_000).fill(0);
const LEVELS_IN_HEADROOM = 8;
const ignore = Function.prototype;

let depth = 0;
let safeDepth = LEVELS_IN_HEADROOM;
let engine: Engine;
let doubles: Float64Array;
let halves: Uint32Array;
let units: Uint16Array;
let isBroken = false;

export function attach(to: Engine): void {
  engine = to;
  view();
}

/** The host's stack ran out inside the engine, which could not unwind, or the run is over. */
export function engineIsBroken(): boolean {
  return isBroken;
}

function view(): void {
  const { buffer } = engine.memory;
  doubles = new Float64Array(buffer);
  halves = new Uint32Array(buffer);
  units = new Uint16Array(buffer);
}

/** Memory that has grown leaves the old views empty. */
export function refresh(): void {
  if (halves[0] === undefined) view();
}

export function read(address: number): unknown {
  const tag = (halves[(address >>> 2) + 1] as number) - BOXED;
  if (tag < 0) return doubles[address >>> 3];
  const payload = halves[address >>> 2] as number;
  if (tag >= Tag.ShortString) return values[payload];
  if (tag === Tag.Smi) return payload | 0;
  if (tag === Tag.Boolean) return payload === 1;
  return tag === Tag.Null ? null : undefined;
}

const heapNumber = bare({ value: 0.5 });

/** As an operation's result, a whole number that crosses boxed and not as a small integer. */
export function boxed(whole: number): unknown {
  heapNumber.value = whole;
  return heapNumber;
}

export function write(address: number, value: unknown): void {
  if (typeof value === "number") {
    if ((value | 0) === value && (value !== 0 || 1 / value > 0)) {
      box(address, BOXED + Tag.Smi, value);
    } else {
      box(address, CANONICAL_NAN, 0);
      // biome-ignore lint/suspicious/noSelfCompare: a NaN's own bits could pass for a tag.
      if (value === value) doubles[address >>> 3] = value;
    }
  } else if (typeof value === "boolean") {
    box(address, BOXED + Tag.Boolean, value ? 1 : 0);
  } else if (value === undefined || value === null) {
    box(address, BOXED + (value === null ? Tag.Null : Tag.Undefined), 0);
  } else if (value === heapNumber) {
    refresh();
    doubles[address >>> 3] = heapNumber.value;
  } else {
    writeHandle(address, handleOf(value));
  }
}

export function writeHandle(address: number, handle: number): void {
  box(address, BOXED + (tags[handle] as number), handle);
}

function box(address: number, upper: number, lower: number): void {
  refresh();
  halves[address >>> 2] = lower;
  halves[(address >>> 2) + 1] = upper;
}

export function readText(address: number, length: number): string {
  refresh();
  let text = "";
  for (let start = 0; start < length; start += 4096) {
    const codes = list<number>();
    for (let i = start; i < min(length, start + 4096); i++) {
      codes[i - start] = units[(address >>> 1) + i] as number;
    }
    text += apply(fromCharCode, undefined, codes);
  }
  return text;
}

/** Passes `head`, then `rest`, then `text`. Throws what the interpreter throws. */
export function callback(
  kind: number,
  head: unknown[],
  rest?: ArrayLike<unknown>,
  text = "",
): unknown {
  const count = head.length + (rest?.length ?? 0);
  const address = reserve(count * 8 + text.length * 2, false);
  for (let i = 0; i < count; i++) {
    write(address + i * 8, i < head.length ? head[i] : rest?.[i - head.length]);
  }
  const status = enter(kind, address, count, text);
  if (status === Status.Halted) throw HALT;
  const result = reserve(0, false);
  refresh();
  if (status === Status.Threw) throw read(result);
  return read(result);
}

/** A callback that runs bytecode, and so may nest. It throws a RangeError while there is room to. */
export function reenter(kind: number, head: unknown[], rest?: ArrayLike<unknown>): unknown {
  if (depth >= safeDepth) {
    apply(ignore, undefined, HEADROOM);
    safeDepth = depth + LEVELS_IN_HEADROOM;
  }
  depth += 1;
  try {
    return callback(kind, head, rest);
  } finally {
    depth -= 1;
    if (safeDepth > depth + 2 * LEVELS_IN_HEADROOM) safeDepth = depth + LEVELS_IN_HEADROOM;
  }
}

/**
 * Tells the recording about the value with this handle. Writing any value may cause a report, so
 * reports have room of their own, and what they mention has its handle already.
 */
export function report(kind: number, handle: number, facts: unknown[], text = ""): void {
  const address = reserve(8 + facts.length * 8 + text.length * 2, true);
  writeHandle(address, handle);
  for (let i = 0; i < facts.length; i++) {
    const fact = facts[i];
    if (Held.is(fact)) writeHandle(address + 8 + i * 8, fact.handle);
    else write(address + 8 + i * 8, fact);
  }
  enter(kind, address, facts.length + 1, text);
}

/** A value in a report, by a handle that was taken before the report began. */
export class Held {
  readonly #handle: number;

  constructor(handle: number) {
    this.#handle = handle;
  }

  get handle(): number {
    return this.#handle;
  }

  static is(fact: unknown): fact is Held {
    return typeof fact === "object" && fact !== null && #handle in fact;
  }
}

/** Ends the log, also after the engine has broken. False if it had. */
export function finish(): boolean {
  const wasBroken = isBroken;
  isBroken = false;
  callback(Callback.Finish, [wasBroken]);
  // A finalizer or a waiter may call a closure later, when the engine is serving another run.
  isBroken = true;
  return !wasBroken;
}

// What escapes from the engine was made outside this realm, and must never reach the program.

function reserve(bytes: number, isReport: boolean): number {
  try {
    if (!isBroken) return engine.reserve(bytes, isReport);
  } catch {
    isBroken = true;
  }
  throw HALT;
}

function enter(kind: number, address: number, count: number, text: string): number {
  refresh();
  const first = (address >>> 1) + count * 4;
  for (let i = 0; i < text.length; i++) units[first + i] = charCodeAt(text, i);
  try {
    if (!isBroken) return engine.callback(kind, count, text.length);
  } catch {
    isBroken = true;
  }
  return Status.Halted;
}
