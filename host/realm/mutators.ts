/**
 * The built-ins that change an object, each made to say so.
 *
 * Wrapping them, rather than watching calls, also catches a bound one or one used as a callback.
 */

import { apply, getPrototypeOf, intercept } from "./primordials.ts";
import { changed, changedAtEnd, changedBuffer, stored } from "./watch.ts";

type Notice = (receiver: unknown, values: unknown[]) => void;

function after(owner: object, names: string | string[], notice: Notice): void {
  for (const name of typeof names === "string" ? names.split(" ") : names) {
    intercept(owner, name, (original, receiver, values) => {
      try {
        return apply(original, receiver, values);
      } finally {
        notice(receiver, values);
      }
    });
  }
}

function setters(prototype: object): string[] {
  return Object.getOwnPropertyNames(prototype).filter((name) => name.startsWith("set"));
}

export function watchMutators(): void {
  const typedArray = getPrototypeOf(Int8Array.prototype);
  const first = (values: unknown[]) => (values.length > 0 ? values[0] : undefined);
  after(Array.prototype, "push pop", changedAtEnd);
  after(Array.prototype, "shift unshift splice sort reverse fill copyWithin", changed);
  after(Set.prototype, "add", changedAtEnd);
  after(Set.prototype, "delete clear", changed);
  after(Map.prototype, "set getOrInsert getOrInsertComputed", changedAtEnd);
  after(Map.prototype, "delete clear", changed);
  after(Date.prototype, setters(Date.prototype), changed);
  after(Object.prototype, "__defineGetter__ __defineSetter__", changed);
  after(Object, "assign defineProperties setPrototypeOf", (_, values) => changed(first(values)));
  after(Reflect, "setPrototypeOf", (_, values) => changed(first(values)));
  const storesByKey: Notice = (_, values) => {
    if (values.length > 1) stored(values.length > 3 ? values[3] : values[0], values[1]);
  };
  after(Object, "defineProperty", storesByKey);
  after(Reflect, "set defineProperty deleteProperty", storesByKey);
  after(typedArray, "set sort reverse fill copyWithin", changedBuffer);
  after(DataView.prototype, setters(DataView.prototype), changedBuffer);
  after(Atomics, "store add sub and or xor exchange compareExchange", (_, values) =>
    changedBuffer(first(values)),
  );
}
