/**
 * One worker and its queue. Calls that wait together go together, so that the views of a step change
 * in one frame. The worker hands back what it has not begun once a call is slow, so an abandoned one
 * need not run. A crash fails only the call that was running; the next call gets a new worker.
 */

import { signal } from "@preact/signals";
import { type Remote, wrap } from "comlink";
import { EngineFailure, Interruption } from "./failure.ts";
import { loadEngine } from "./load.ts";
import type { Reply, Request, WorkerApi } from "./worker.ts";

type Api = Remote<WorkerApi>;

/** An engine object, with the means to make it again in a new worker. */
export interface Handle {
  id: number;
  open(api: Api): Promise<Reply>;
}

interface Call extends Request {
  /** None for a free function. */
  handle: Handle | undefined;
  abort: AbortSignal | undefined;
  resolve(value: unknown): void;
  reject(thrown: unknown): void;
}

/** The object on screen, and the one that is about to replace it. */
const OBJECTS_KEPT = 2;

export class Thread {
  readonly busy = signal(false);
  #running: { worker: Worker; api: Api; opened: number[] } | undefined;
  /** In order. A call stays here until it is answered. */
  readonly #queue = new Set<Call>();
  #isServing = false;
  #interrupt: (failure: EngineFailure) => void = () => {};

  call(handle: Handle | undefined, name: string, args: unknown[], abort?: AbortSignal) {
    return new Promise<unknown>((resolve, reject) => {
      this.#queue.add({ handle, name, args, abort, resolve, reject });
      if (!this.#isServing) queueMicrotask(() => this.#serve());
      this.#isServing = true;
    });
  }

  /** Fails the running call and everything queued behind it. */
  cancel(): void {
    for (const call of this.#queue) this.#fail(call, new Interruption("Cancelled."));
    this.#stop("Cancelled.");
  }

  async #serve(): Promise<void> {
    this.busy.value = true;
    for (let calls = this.#nextCalls(); calls[0]; calls = this.#nextCalls()) {
      let answering = calls[0];
      try {
        const replies = await new Promise<Reply[]>((resolve, reject) => {
          this.#interrupt = reject;
          this.#run(answering, calls).then(resolve, reject);
        });
        for (const [index, reply] of replies.entries()) {
          answering = calls[index] ?? answering;
          answering.resolve(this.#unwrap(reply));
          this.#queue.delete(answering);
        }
      } catch (thrown) {
        this.#fail(answering, thrown);
      }
    }
    this.#isServing = false;
    this.busy.value = false;
  }

  /** The first calls that are still wanted, for as long as they need one object. */
  #nextCalls(): Call[] {
    const calls: Call[] = [];
    for (const call of this.#queue) {
      const [first = call] = calls;
      if (call.abort?.aborted) this.#fail(call, call.abort.reason);
      else if (call.handle === first.handle) calls.push(call);
      else break;
    }
    return calls;
  }

  #fail(call: Call, thrown: unknown): void {
    this.#queue.delete(call);
    call.reject(thrown);
  }

  async #run({ handle }: Call, calls: Call[]): Promise<Reply[]> {
    const { api, opened } = this.#running ?? (await this.#start());
    if (handle) {
      const at = opened.indexOf(handle.id);
      if (at < 0) this.#unwrap(await handle.open(api));
      else opened.splice(at, 1);
      opened.unshift(handle.id);
      for (const id of opened.splice(OBJECTS_KEPT)) this.#unwrap(await api.close(id));
    }
    return api.call(
      handle?.id,
      calls.map(({ name, args }) => ({ name, args })),
    );
  }

  async #start() {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.addEventListener("error", () => this.#stop("The engine's worker failed."));
    const running = { worker, api: wrap<WorkerApi>(worker), opened: [] as number[] };
    this.#running = running;
    try {
      await running.api.start(await loadEngine());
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
