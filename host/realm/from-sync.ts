/** What `for await` and an async `yield*` make of an iterator that is not async. */

import { apply, bare, type Callable, type Indexed, isObject } from "./primordials.ts";
import { type Deferred, deferred, whenSettled } from "./promises.ts";

type Method = Callable | undefined | null;

function invoke(method: Method, iterator: Indexed, values: unknown[]): Indexed {
  const result: unknown = apply(method as Callable, iterator, values);
  if (isObject(result)) return result as Indexed;
  throw new TypeError("Iterator result is not an object");
}

function close(iterator: Indexed): void {
  const method = iterator.return as Method;
  if (method !== undefined && method !== null) invoke(method, iterator, []);
}

function promising(work: (result: Deferred) => void): Promise<unknown> {
  const result = deferred();
  try {
    work(result);
  } catch (reason) {
    result.reject(reason);
  }
  return result.promise;
}

/** Awaits a step's value. If that fails, `abandoned` is closed. */
function unwrap(step: Indexed, result: Deferred, abandoned?: Indexed): void {
  const done = !!step.done;
  const { value } = step;
  const fail = (reason: unknown) => {
    try {
      if (abandoned && !done) close(abandoned);
    } catch {
      // The first error wins.
    }
    result.reject(reason);
  };
  try {
    whenSettled(value, (outcome, ok) =>
      ok ? result.resolve({ value: outcome, done }) : fail(outcome),
    );
  } catch (reason) {
    fail(reason);
  }
}

export const fromSync = {
  AsyncFromSync(iterator: Indexed) {
    if (!isObject(iterator)) {
      throw new TypeError("Result of the Symbol.iterator method is not an object");
    }
    const next = iterator.next as Method;
    return bare({
      next: (...values: unknown[]) =>
        promising((result) => unwrap(invoke(next, iterator, values), result, iterator)),
      return: (...values: unknown[]) =>
        promising((result) => {
          const method = iterator.return as Method;
          if (method === undefined || method === null) {
            result.resolve({ value: values[0], done: true });
          } else unwrap(invoke(method, iterator, values), result);
        }),
      throw: (...values: unknown[]) =>
        promising((result) => {
          const method = iterator.throw as Method;
          if (method === undefined || method === null) {
            close(iterator);
            throw new TypeError("The iterator does not provide a 'throw' method");
          }
          unwrap(invoke(method, iterator, values), result, iterator);
        }),
    });
  },
};
