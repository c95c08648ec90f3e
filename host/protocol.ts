/**
 * What the interpreter and its host agree on. The other side is src/wasm/run/host.rs.
 *
 * Only numbers cross, so that a running program can get hold of nothing by watching. A value is a
 * 64-bit word in the engine's memory: a double, or a tag above a 32-bit payload.
 */

/** The upper half of a word that is not a double is this, plus its tag. */
export const BOXED = 0xfff9_0000;

/** From `ShortString` on, the payload is a handle: an index into the host's table. */
export const Tag = {
  Undefined: 0,
  Null: 1,
  Boolean: 3,
  Smi: 4,
  ShortString: 8,
  LongString: 9,
  Symbol: 10,
  PrivateName: 11,
  SmallBigInt: 12,
  BigInt: 13,
  Object: 14,
  Builtin: 15,
  Closure: 16,
} as const;

/** What the host can ask of the interpreter. */
export const Callback = {
  Advance: 0,
  Finish: 1,
  Call: 2,
  ResumeGenerator: 3,
  ResumeAsync: 4,
  StoreParameter: 5,
  SourceText: 6,
  Settled: 7,
  Refused: 8,
  Print: 9,
  EndLine: 10,
  Text: 11,
  Outline: 12,
  Entry: 13,
} as const;

export const Status = { Returned: 0, Threw: 1, Halted: 2 } as const;

/** V8's numbers for the ways to resume a generator. */
export const Resume = { Next: 0, Return: 1, Throw: 2 } as const;

export const Refusal = { CodeFromString: 0, Import: 1, Require: 2 } as const;

export const Shape = { Object: 0, List: 1, Collection: 2, Function: 3, Labelled: 4 } as const;

export const EntryKind = { Property: 0, Accessor: 1, Empty: 2, Pair: 3, Member: 4 } as const;

/** The engine, as the host sees it. */
export interface Engine {
  memory: { readonly buffer: ArrayBuffer };
  /** The names of the operations, by number. */
  operations: readonly string[];
  /** The address of room for a callback's words and text. Its result comes back at the start. */
  reserve(bytes: number, isReport: boolean): number;
  callback(kind: number, words: number, units: number): number;
  /** Takes the next piece of the log. The bytes are only lent. */
  send(address: number, length: number): void;
}

/** The host, as the engine sees it. */
export interface Host {
  /** The result replaces the first operand. */
  perform(operation: number, address: number, count: number): number;
  string(address: number, length: number, result: number): void;
  send(address: number, length: number): void;
  now(): number;
  /** Runs the file, or the next call. False if nothing was left. */
  advance(): boolean;
  /** False if the engine cannot be used again. */
  finish(): boolean;
}

/** A run's own clock ends it. Its supervisor waits this much longer before killing the sandbox. */
export const GRACE_MS = 1000;
