/** Loads the wasm engine on first use, and replaces it after a panic. */

import initialize, { __wbg_reset_state, type Diagnostic, initSync } from "#engine";
import { ListingError, type UnreadableText } from "./errors.ts";

/** Counts the engine's instances, from 1. An object lives only in the instance that made it. */
let instance = 0;

export function currentInstance(): number {
  return instance;
}

/** For a browser, which has no file to read when the first call comes. */
export async function fetchEngine(): Promise<void> {
  await initialize();
  instance ||= 1;
}

export function inEngine<T>(work: () => T, Unreadable: typeof UnreadableText = ListingError): T {
  if (instance === 0) {
    const { readFileSync } = process.getBuiltinModule("node:fs");
    initSync({
      module: readFileSync(new URL("borescope_bg.wasm", import.meta.resolve("#engine"))),
    });
    instance = 1;
  }
  try {
    return work();
  } catch (thrown) {
    if (Array.isArray(thrown)) throw new Unreadable(thrown as Diagnostic[]);
    if (!isTrap(thrown)) throw thrown;
    // A trap unwinds nothing in Rust, so the instance's memory cannot be trusted.
    __wbg_reset_state();
    instance += 1;
    throw new Error(`the engine failed, which is a bug in Borescope (${thrown.message})`);
  }
}

/** Lends an engine object to `work`, and frees it afterwards. */
export function borrowing<O extends { free(): void }, T>(object: O, work: (object: O) => T): T {
  let trapped = false;
  try {
    return work(object);
  } catch (thrown) {
    trapped = isTrap(thrown);
    throw thrown;
  } finally {
    if (!trapped) object.free();
  }
}

/** A panic, exhausted memory, or an exhausted stack. */
function isTrap(thrown: unknown): thrown is Error {
  return thrown instanceof WebAssembly.RuntimeError || thrown instanceof RangeError;
}
