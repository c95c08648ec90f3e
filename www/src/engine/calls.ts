/** Typed calls into the workers. The types come from the generated bindings. */

import type * as engine from "#engine";
import { loadFirstEngine, loadWholeEngine } from "./load.ts";
import { type Build, type Handle, Held, Queue } from "./queue.ts";

type Callable = (...args: never[]) => unknown;
type CallableKey<T> = { [K in keyof T]: T[K] extends Callable ? K : never }[keyof T] & string;
type ArgsOf<F> = F extends (...args: infer A) => unknown ? A : never;
type ResultOf<F> = F extends (...args: never[]) => infer R ? R : never;

export type Method = CallableKey<engine.Inspection>;
export type Args<M extends Method> = ArgsOf<engine.Inspection[M]>;
export type Result<M extends Method> = ResultOf<engine.Inspection[M]>;

type Module = typeof engine;

let nextId = 0;

/** An object of the engine. It is made in the worker on first use, and again when needed. */
export class RemoteObject<T> {
  readonly #queue: Queue;
  readonly #handle: Handle;

  constructor(queue: Queue, name: string, args: unknown[], owner?: Handle) {
    this.#queue = queue;
    this.#handle = { id: nextId++, owner, name, args };
  }

  call<M extends CallableKey<T>>(method: M, args: ArgsOf<T[M]>, abort?: AbortSignal) {
    return this.#queue.ask(this.#handle, method, args, abort) as Promise<ResultOf<T[M]>>;
  }

  /** Calls a method whose one argument is another object of the same thread. */
  callWith<M extends CallableKey<T>>(method: M, other: RemoteObject<T>, abort?: AbortSignal) {
    const args = [new Held(other.#handle)];
    return this.#queue.ask(this.#handle, method, args, abort) as Promise<ResultOf<T[M]>>;
  }

  /** The object that one of its methods returns. */
  object<M extends CallableKey<T>>(method: M, args: ArgsOf<T[M]>) {
    return new RemoteObject<ResultOf<T[M]>>(this.#queue, method, args, this.#handle);
  }
}

export class Thread extends Queue {
  /** `maker` is a class, or `Class.staticMethod`. A Blob among `args` is read in the worker. */
  object<T>(maker: string, args: unknown[]): RemoteObject<T> {
    return new RemoteObject(this, maker, args);
  }

  callFunction<F extends CallableKey<Module>>(
    name: F,
    args: ArgsOf<Module[F]>,
    abort?: AbortSignal,
  ) {
    return this.ask(undefined, name, args, abort) as Promise<ResultOf<Module[F]>>;
  }

  /** Whether a file's text has a match. */
  matches(file: Blob, pattern: RegExp) {
    return this.ask(undefined, "matches", [file, pattern]) as Promise<boolean>;
  }
}

const FIRST: Build = {
  spawn: () => new Worker(new URL("./first.worker.ts", import.meta.url), { type: "module" }),
  load: loadFirstEngine,
};
const WHOLE: Build = {
  spawn: () => new Worker(new URL("./whole.worker.ts", import.meta.url), { type: "module" }),
  load: loadWholeEngine,
};

export const passThread = new Thread("Running the passes", FIRST);
/** Reads text, so that typing and the function picker never wait for a slow pass. */
export const readerThread = new Thread("Reading the bytecode", FIRST);

/** Nothing is fetched until the first call. `label` says what a slow call is doing. */
export function wholeEngineThread(label: string): Thread {
  return new Thread(label, WHOLE);
}

/** Calls one of the first engine's free functions, such as `viewListing`. */
export const callEngine: Thread["callFunction"] = (name, args, abort) =>
  readerThread.callFunction(name, args, abort);
