/**
 * One worker and its queue. Calls go one at a time, so that an abandoned one is never sent, and a
 * crash or a cancel fails only the call that was running. The next call gets a new worker.
 */

import { signal } from "@preact/signals";
import { type Remote, wrap } from "comlink";
import { EngineFailure, Interruption } from "./failure.ts";
import { loadEngine } from "./load.ts";
import { isLate } from "./starter.ts";
import type { Reply, WorkerApi } from "./worker.ts";

type Api = Remote<WorkerApi>;

/** An engine object, with the means to make it again in a new worker. */
export interface Handle {
  id: number;
  open(api: Api): Promise<Reply>;
}

interface Call {
  send(api: Api): Promise<Reply>;
  handle?: Handle;
  /** The starter engine lacks it. */
  late?: boolean;
}

/** The object on screen, and the one that is about to replace it. */
const OBJECTS_KEPT = 2;

export class Thread {
  readonly busy = signal(false);
  #running: { worker: Worker; api: Api; opened: number[]; whole: boolean } | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  #cancellation = new AbortController();
  #interrupt: (failure: EngineFailure) => void = () => {};

  callFunction(name: string, args: unknown[], abort?: AbortSignal): Promise<unknown> {
    return this.#enqueue({ send: (api) => api.callFunction(name, args) }, abort);
  }

  callMethod(handle: Handle, name: string, args: unknown[], abort?: AbortSignal): Promise<unknown> {
    const send = (api: Api) => api.callMethod(handle.id, name, args);
    return this.#enqueue({ send, handle, late: isLate(name) }, abort);
  }

  /** Fails the running call and everything queued behind it. */
  cancel(): void {
    this.#cancellation.abort(new Interruption("Cancelled."));
    this.#cancellation = new AbortController();
    this.#stop("Cancelled.");
  }

  #enqueue(call: Call, abort?: AbortSignal) {
    const cancellation = this.#cancellation.signal;
    this.#waiting += 1;
    const result = this.#queue.then(() => {
      cancellation.throwIfAborted();
      abort?.throwIfAborted();
      this.busy.value = true;
      return new Promise((resolve, reject) => {
        this.#interrupt = reject;
        this.#run(call).then(resolve, reject);
      });
    });
    const finish = () => {
      this.#waiting -= 1;
      this.busy.value = this.#waiting > 0;
    };
    this.#queue = result.then(finish, finish);
    return result;
  }

  async #run({ send, handle, late = false }: Call): Promise<unknown> {
    const able = late && !this.#running?.whole ? undefined : this.#running;
    const { api, opened } = able ?? (await this.#start(late));
    if (handle) {
      const at = opened.indexOf(handle.id);
      if (at < 0) this.#unwrap(await handle.open(api));
      else opened.splice(at, 1);
      opened.unshift(handle.id);
      for (const id of opened.splice(OBJECTS_KEPT)) this.#unwrap(await api.close(id));
    }
    return this.#unwrap(await send(api));
  }

  async #start(whole: boolean) {
    this.#running?.worker.terminate();
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.addEventListener("error", () => this.#stop("The engine's worker failed."));
    const running = { worker, api: wrap<WorkerApi>(worker), opened: [] as number[], whole };
    this.#running = running;
    try {
      await running.api.start(await loadEngine(whole));
    } catch (thrown) {
      if (this.#running === running) this.#stop(EngineFailure.from(thrown).message);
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
