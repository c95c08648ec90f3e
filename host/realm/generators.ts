/**
 * The built-ins around generators and async functions. Their frames are the interpreter's.
 *
 * The realm has no native generator, so the methods of the prototypes are simply replaced.
 */

import { Callback, Refusal, Resume } from "../protocol.ts";
import { ASYNC_GENERATOR, GENERATOR, instanceOf } from "./functions.ts";
import { refusal } from "./global.ts";
import {
  create,
  defineHidden,
  getPrototypeOf,
  type Indexed,
  isObject,
  list,
  SafeWeakMap,
} from "./primordials.ts";
import { type Deferred, deferred, whenSettled } from "./promises.ts";
import { proxyTargets } from "./proxies.ts";
import { callback, reenter } from "./wire.ts";

interface Queue {
  generator: object;
  requests: { mode: number; value: unknown; result: Deferred }[];
  /** The index of the request being served. */
  first: number;
  state: "new" | "suspended" | "running" | "closed";
  isAwaiting: boolean;
}

const PROMISE = Promise.prototype;
const results = new SafeWeakMap<object, Deferred>();
const queues = new SafeWeakMap<object, Queue>();

function methods(resume: (generator: unknown, mode: number, value: unknown) => unknown) {
  return {
    next(value: unknown) {
      return resume(this, Resume.Next, value);
    },
    return(value: unknown) {
      return resume(this, Resume.Return, value);
    },
    throw(value: unknown) {
      return resume(this, Resume.Throw, value);
    },
  };
}

export function replaceGeneratorMethods(): void {
  const plain = methods((generator, mode, value) =>
    reenter(Callback.ResumeGenerator, [generator, mode, value]),
  );
  const queued = methods(enqueue);
  for (const name of ["next", "return", "throw"] as const) {
    defineHidden(GENERATOR, name, plain[name]);
    defineHidden(ASYNC_GENERATOR, name, queued[name]);
  }
}

function enqueue(generator: unknown, mode: number, value: unknown): unknown {
  const result = deferred();
  const queue = queues.get(generator as object);
  if (queue) {
    queue.requests[queue.requests.length] = { mode, value, result };
    if (queue.state !== "running") serve(queue);
  } else {
    result.reject(new TypeError("An async generator's method was called on something else"));
  }
  return result.promise;
}

function serve(queue: Queue): void {
  for (;;) {
    const request = queue.requests[queue.first];
    if (!request || queue.isAwaiting) return;
    const { mode, value } = request;
    if (mode !== Resume.Next && queue.state === "new") queue.state = "closed";
    if (mode === Resume.Return) awaitReturn(queue, value);
    else if (queue.state !== "closed") resume(queue, mode, value);
    else if (mode === Resume.Throw) answer(queue)?.reject(value);
    else answer(queue)?.resolve({ value: undefined, done: true });
  }
}

function awaitReturn(queue: Queue, value: unknown): void {
  const proceed = (outcome: unknown, ok: boolean) => {
    if (queue.state !== "closed") resume(queue, ok ? Resume.Return : Resume.Throw, outcome);
    else if (ok) answer(queue)?.resolve({ value: outcome, done: true });
    else answer(queue)?.reject(outcome);
  };
  try {
    pause(queue, value, proceed);
  } catch (reason) {
    proceed(reason, false);
  }
}

function pause(queue: Queue, value: unknown, next: (outcome: unknown, ok: boolean) => void): void {
  whenSettled(value, (outcome, ok) => {
    queue.isAwaiting = false;
    next(outcome, ok);
    serve(queue);
  });
  queue.isAwaiting = true;
}

function resume(queue: Queue, mode: number, value: unknown): void {
  queue.state = "running";
  const isOver = reenter(Callback.ResumeAsync, [queue.generator, mode, value]);
  queue.state = isOver ? "closed" : "suspended";
}

function answer(queue: Queue | undefined): Deferred | undefined {
  return queue?.requests[queue.first++]?.result;
}

export const generators = {
  NewGenerator(closure: Indexed, isAsync: boolean) {
    const generator = instanceOf(closure, isAsync ? ASYNC_GENERATOR : GENERATOR);
    const queue: Queue = { generator, requests: list(), first: 0, state: "new", isAwaiting: false };
    if (isAsync) queues.set(generator, queue);
    return generator;
  },

  NewAsyncFunction() {
    const activation = create(null);
    results.set(activation, deferred());
    return activation;
  },

  Await(generator: object, value: unknown) {
    const queue = queues.get(generator);
    const mode = (ok: boolean) => (ok ? Resume.Next : Resume.Throw);
    if (queue) pause(queue, value, (outcome, ok) => resume(queue, mode(ok), outcome));
    else {
      whenSettled(value, (outcome, ok) =>
        reenter(Callback.ResumeAsync, [generator, mode(ok), outcome]),
      );
    }
    return results.get(generator)?.promise;
  },

  AwaitAndYield(generator: object, value: unknown) {
    const queue = queues.get(generator) as Queue;
    pause(queue, value, (outcome, ok) => {
      if (ok) answer(queue)?.resolve({ value: outcome, done: false });
      else resume(queue, Resume.Throw, outcome);
    });
  },

  Resolve(generator: object, value: unknown, done: boolean) {
    const result = results.get(generator);
    if (result) result.resolve(value);
    else answer(queues.get(generator))?.resolve({ value, done });
    return result?.promise;
  },

  Reject(generator: object, reason: unknown) {
    const result = results.get(generator);
    (result ?? answer(queues.get(generator)))?.reject(reason);
    return result?.promise;
  },

  /** Has the interpreter told how a promise settles. Anything else is left alone. */
  Follow(value: unknown) {
    if (!isObject(value) || proxyTargets.has(value) || getPrototypeOf(value) !== PROMISE) return;
    whenSettled(value, (outcome, ok) => callback(Callback.Settled, [outcome, ok]));
  },

  Import() {
    const result = deferred();
    result.reject(refusal(Refusal.Import));
    return result.promise;
  },
};
