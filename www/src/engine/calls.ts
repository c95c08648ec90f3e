/** Typed calls into the worker. The types come from the generated bindings. */

import type * as engine from "#engine";
import { type Handle, passThread, readerThread } from "./thread.ts";

type Callable = (...args: never[]) => unknown;
type CallableKey<T> = { [K in keyof T]: T[K] extends Callable ? K : never }[keyof T] & string;
type ArgsOf<F> = F extends (...args: infer A) => unknown ? A : never;
type ResultOf<F> = F extends (...args: never[]) => infer R ? R : never;

export type Method = CallableKey<engine.Inspection>;
export type Args<M extends Method> = ArgsOf<engine.Inspection[M]>;
export type Result<M extends Method> = ResultOf<engine.Inspection[M]>;

type Module = typeof engine;

/** Calls one of the engine's free functions, such as `viewListing`. */
export function callEngine<F extends CallableKey<Module>>(
  name: F,
  args: ArgsOf<Module[F]>,
  abort?: AbortSignal,
): Promise<ResultOf<Module[F]>> {
  return readerThread.call(undefined, name, args, abort) as Promise<ResultOf<Module[F]>>;
}

let nextId = 0;

/** One function under one set of options. It is opened in the worker on first use. */
export class RemoteInspection {
  readonly #handle: Handle;

  constructor(text: string, options: engine.InspectionOptions) {
    const id = nextId++;
    this.#handle = { id, open: (api) => api.openInspection(id, text, options) };
  }

  call<M extends Method>(method: M, args: Args<M>, abort?: AbortSignal): Promise<Result<M>> {
    return passThread.call(this.#handle, method, args, abort) as Promise<Result<M>>;
  }
}

export class RemoteDump {
  readonly #handle: Handle;

  constructor(text: string) {
    const id = nextId++;
    this.#handle = { id, open: (api) => api.openDump(id, text) };
  }

  call<M extends CallableKey<engine.Dump>>(method: M, ...args: ArgsOf<engine.Dump[M]>) {
    return readerThread.call(this.#handle, method, args) as Promise<ResultOf<engine.Dump[M]>>;
  }
}
