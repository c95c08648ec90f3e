/**
 * One worker and its queue. Calls that wait together go together, so that the views of a step change
 * in one frame. The worker hands back what it has not begun once a call is slow, so an abandoned one
 * need not run. A crash fails only the call that was running; the next call gets a new worker.
 */

import { signal } from "@preact/signals";
import { proxy, type Remote, wrap } from "comlink";
import { during, type Stage } from "./activity.ts";
import { EngineFailure, Interruption } from "./failure.ts";
import type { Opening, Reply, Request, WorkerApi } from "./serve.ts";

/** An engine object, as the request that makes it, so that a new worker can make it again. */
export interface Handle extends Request {
  id: number;
  owner: Handle | undefined;
}

/** An engine object as an argument. */
export class Held {
  readonly handle: Handle;

  constructor(handle: Handle) {
    this.handle = handle;
  }
}

export interface Build {
  spawn(): Worker;
  load(): Promise<WebAssembly.Module>;
}

interface Call extends Request {
  /** None for a free function. */
  handle: Handle | undefined;
  abort: AbortSignal | undefined;
  resolve(value: unknown): void;
  reject(thrown: unknown): void;
}

interface Running {
  worker: Worker;
  api: Remote<WorkerApi>;
  /** The ids of its objects, the last used first. */
  opened: number[];
}

/** For each of two documents: a script and a function on screen, and those about to replace them. */
const OBJECTS_KEPT = 8;

export class Queue {
  readonly #label: string;
  readonly #build: Build;
  #running: Running | undefined;
  /** In order. A call stays here until it is answered. */
  readonly #calls = new Set<Call>();
  readonly #stage = signal<Stage | undefined>(undefined);
  #isServing = false;
  #interrupt: (failure: EngineFailure) => void = () => {};

  constructor(label: string, build: Build) {
    this.#label = label;
    this.#build = build;
  }

  ask(handle: Handle | undefined, name: string, args: unknown[], abort?: AbortSignal) {
    return new Promise<unknown>((resolve, reject) => {
      this.#calls.add({ handle, name, args, abort, resolve, reject });
      if (!this.#isServing)
        queueMicrotask(() => during(this.#label, this.#serve(), () => this.close(), this.#stage));
      this.#isServing = true;
    });
  }

  /** Fails the running call and everything queued behind it, and ends the worker. */
  close(): void {
    for (const call of this.#calls) this.#fail(call, new Interruption("Cancelled."));
    this.#stop("Cancelled.");
  }

  async #serve(): Promise<void> {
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
          this.#calls.delete(answering);
        }
      } catch (thrown) {
        this.#fail(answering, thrown);
      }
    }
    this.#isServing = false;
  }

  /** The first calls that are still wanted, for as long as they need one object or its owner. */
  #nextCalls(): Call[] {
    const calls: Call[] = [];
    for (const call of this.#calls) {
      const [first = call] = calls;
      if (call.abort?.aborted) this.#fail(call, call.abort.reason);
      else if (call.handle === first.handle || isOwnerOf(first, call)) calls.push(call);
      else break;
    }
    return calls;
  }

  #fail(call: Call, thrown: unknown): void {
    this.#calls.delete(call);
    call.reject(thrown);
  }

  async #run({ handle }: Call, calls: Call[]): Promise<Reply[]> {
    const running = this.#running ?? (await this.#start());
    const { api, opened } = running;
    const held = calls.flatMap(({ args }) => args.filter((it) => it instanceof Held));
    const targets = new Set(calls.flatMap((it) => it.handle ?? []));
    const needed = [...held.map((it) => it.handle), ...targets];
    const openings = needed.flatMap((it) => use(it, opened));
    const { opened: count, replies } = await api.call(
      openings,
      calls.map(({ handle, name, args }) => ({
        target: handle?.id,
        name,
        args: args.map((it) => (it instanceof Held ? { heldAs: it.handle.id } : it)),
      })),
    );
    for (const { id } of openings.slice(count)) opened.splice(opened.indexOf(id), 1);
    const [first] = replies;
    // Text that was refused is not read again for each of the other calls.
    if (count < openings.length && held.length === 0 && first?.kind === "refused") {
      const others = calls.slice(1).filter((call) => call.handle === handle);
      for (const call of others) this.#fail(call, EngineFailure.from(first.thrown));
    }
    for (const id of opened.splice(OBJECTS_KEPT)) void api.close(id);
    return replies;
  }

  async #start(): Promise<Running> {
    const worker = this.#build.spawn();
    worker.addEventListener("error", () => this.#stop("The engine's worker failed."));
    const running: Running = { worker, api: wrap<WorkerApi>(worker), opened: [] };
    this.#running = running;
    try {
      const report = proxy((stage: Stage | undefined) => {
        if (this.#running === running) this.#stage.value = stage;
      });
      await running.api.start(await this.#build.load(), report);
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
    this.#stage.value = undefined;
    this.#interrupt(new Interruption(reason));
  }
}

function isOwnerOf({ handle }: Call, other: Call): boolean {
  return handle?.owner !== undefined && other.handle === handle.owner;
}

/** Puts an object first among those that are open, and says what the worker must make for that. */
function use({ id, owner, name, args }: Handle, opened: number[]): Opening[] {
  const isOpen = opened.includes(id);
  if (isOpen) opened.splice(opened.indexOf(id), 1);
  const before = !isOpen && owner ? use(owner, opened) : [];
  opened.unshift(id);
  return isOpen ? [] : [...before, { id, owner: owner?.id, name, args }];
}
