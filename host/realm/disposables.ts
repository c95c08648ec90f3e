/** The stack of resources behind `using` and `await using`. */

import {
  apply,
  bare,
  type Callable,
  defineHidden,
  type Indexed,
  isObject,
  list,
} from "./primordials.ts";
import { deferred } from "./promises.ts";

interface Stack {
  resources: { value: unknown; method: Callable | undefined; isAsync: boolean }[];
  isDisposing: boolean;
  failure: { error: unknown } | undefined;
  /** An `await using` of null still takes one turn, unless something else has. */
  owesAwait: boolean;
  hasAwaited: boolean;
}

// A host that is older than the release being run lacks these.
const dispose: symbol = Symbol.dispose ?? Symbol("Symbol.dispose");
const asyncDispose: symbol = Symbol.asyncDispose ?? Symbol("Symbol.asyncDispose");
const { SuppressedError } = globalThis as Partial<typeof globalThis>;

export function provideDisposalSymbols(): void {
  if (!Symbol.dispose) Object.defineProperty(Symbol, "dispose", { value: dispose });
  if (!Symbol.asyncDispose) Object.defineProperty(Symbol, "asyncDispose", { value: asyncDispose });
}

function fail(stack: Stack, error: unknown): Stack {
  stack.failure = { error: stack.failure ? suppressing(error, stack.failure.error) : error };
  return stack;
}

function suppressing(error: unknown, suppressed: unknown): unknown {
  const message = "An error was suppressed during disposal";
  if (SuppressedError) return new SuppressedError(error, suppressed, message);
  const both = new Error(message);
  defineHidden(both, "name", "SuppressedError");
  defineHidden(both, "error", error);
  defineHidden(both, "suppressed", suppressed);
  return both;
}

function methodOf(value: Indexed, isAsync: boolean): Callable {
  const own = isAsync ? value[asyncDispose] : undefined;
  const method = own ?? value[dispose];
  if (typeof method !== "function") {
    throw new TypeError(`Symbol(Symbol.${isAsync ? "asyncDispose" : "dispose"}) is not a function`);
  }
  if (!isAsync || method === own) return method as Callable;
  return async () => void apply(method, value, []);
}

function turn(stack: Stack, value?: unknown): unknown {
  stack.hasAwaited = true;
  if (value !== true) return value;
  const result = deferred();
  result.resolve(value);
  return result.promise;
}

export const disposables = {
  NewDisposables: (): Stack =>
    bare({
      resources: list(),
      isDisposing: false,
      failure: undefined,
      owesAwait: false,
      hasAwaited: false,
    }),

  AddDisposable({ resources }: Stack, value: unknown, isAsync: boolean) {
    const isAbsent = value === undefined || value === null;
    if (!isAbsent && !isObject(value)) {
      throw new TypeError("An object is expected with `using` declarations");
    }
    const method = isAbsent ? undefined : methodOf(value as Indexed, isAsync);
    if (method || isAsync) resources[resources.length] = { value, method, isAsync };
    return value;
  },

  /** Gives true once all are disposed of, and until then the next thing to await. */
  Dispose(stack: Stack, bodyThrew: boolean, error: unknown) {
    if (!stack.isDisposing && bodyThrew) fail(stack, error);
    stack.isDisposing = true;
    const { resources } = stack;
    for (;;) {
      const resource = resources[resources.length - 1];
      if (!resource?.isAsync && stack.owesAwait && !stack.hasAwaited) return turn(stack);
      if (!resource) break;
      resources.length -= 1;
      try {
        if (!resource.method) stack.owesAwait = true;
        else if (resource.isAsync) return turn(stack, apply(resource.method, resource.value, []));
        else apply(resource.method, resource.value, []);
      } catch (thrown) {
        fail(stack, thrown);
      }
    }
    if (stack.failure) throw stack.failure.error;
    return true;
  },

  DisposalFailed: fail,
};
