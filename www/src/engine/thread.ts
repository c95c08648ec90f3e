/**
 * One worker and its queue. Calls go one at a time, so that an abandoned one is never sent, and a
 * crash or a cancel fails only the call that was running. The next call gets a new worker.
 */

import { signal } from "@preact/signals";
import { type Remote, wrap } from "comlink";
import wasmUrl from "../../../build/wasm/borescope_bg.wasm?url";
import { EngineFailure, Interruption } from "./failure.ts";
import type { Reply, WorkerApi } from "./worker.ts";

type Api = Remote<WorkerApi>;

/** An engine object, with the means to make it again in a new worker. */
export interface Handle {
  id: number;
  open(api: Api): Promise<Reply>;
}

/** The object on screen, and the one that is about to replace it. */
const OBJECTS_KEPT = 2;

let compiled: Promise<WebAssembly.Module> | undefined;

/** Not `compileStreaming`, which fails on file hosts that do not know wasm's media type. */
async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(wasmUrl);
  if (!response.ok) throw new Error(`The engine did not load (HTTP ${response.status}).`);
  return WebAssembly.compile(await response.arrayBuffer());
}

export class Thread {
  readonly busy = signal(false);
  #running: { worker: Worker; api: Api; opened: number[] } | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  #cancellation = new AbortController();
  #interrupt: (failure: EngineFailure) => void = () => {};

  callFunction(name: string, args: unknown[], abort?: AbortSignal): Promise<unknown> {
    return this.#enqueue(undefined, (api) => api.callFunction(name, args), abort);
  }

  callMethod(handle: Handle, name: string, args: unknown[], abort?: AbortSignal): Promise<unknown> {
    return this.#enqueue(handle, (api) => api.callMethod(handle.id, name, args), abort);
  }

  /** Fails the running call and everything queued behind it. */
  cancel(): void {
    this.#cancellation.abort(new Interruption("Cancelled."));
    this.#cancellation = new AbortController();
    this.#stop("Cancelled.");
  }

  #enqueue(handle: Handle | undefined, send: (api: Api) => Promise<Reply>, abort?: AbortSignal) {
    const cancellation = this.#cancellation.signal;
    this.#waiting += 1;
    const result = this.#queue.then(() => {
      cancellation.throwIfAborted();
      abort?.throwIfAborted();
      this.busy.value = true;
      return new Promise((resolve, reject) => {
        this.#interrupt = reject;
        this.#run(handle, send).then(resolve, reject);
      });
    });
    const finish = () => {
      this.#waiting -= 1;
      this.busy.value = this.#waiting > 0;
    };
    this.#queue = result.then(finish, finish);
    return result;
  }

  async #run(handle: Handle | undefined, send: (api: Api) => Promise<Reply>): Promise<unknown> {
    const { api, opened } = this.#running ?? (await this.#start());
    if (handle) {
      const at = opened.indexOf(handle.id);
      if (at < 0) this.#unwrap(await handle.open(api));
      else opened.splice(at, 1);
      opened.unshift(handle.id);
      for (const id of opened.splice(OBJECTS_KEPT)) this.#unwrap(await api.close(id));
    }
    return this.#unwrap(await send(api));
  }

  async #start() {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.addEventListener("error", () => this.#stop("The engine's worker failed."));
    const running = { worker, api: wrap<WorkerApi>(worker), opened: [] as number[] };
    this.#running = running;
    try {
      compiled ??= compile();
      await running.api.start(await compiled);
    } catch (thrown) {
      compiled = undefined;
      this.#stop(EngineFailure.from(thrown).message);
      throw thrown;
    }
    return running;
  }

  #unwrap(reply: Reply): unknown {
    if (reply.kind === "value") return reply.value;
    if (reply.kind === "refused") throw EngineFailure.from(reply.thrown);
    const message = `The engine crashed (${reply.message}) and was restarted. This is a bug in Borescope; your text is safe.`;
    this.#stop(message);
    throw new Interruption(message);
  }

  #stop(reason: string): void {
    this.#running?.worker.terminate();
    this.#running = undefined;
    this.#interrupt(new Interruption(reason));
  }
}

/** Runs the passes. */
export const passThread = new Thread();
/** Reads text, so that typing and the function picker never wait for a slow pass. */
export const readerThread = new Thread();
