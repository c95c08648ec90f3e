/**
 * The `arguments` object.
 *
 * A sloppy function's aliases its parameters, which live in the interpreter's context. So it is a
 * proxy that passes stores on, and the interpreter passes on its own stores to those slots.
 */

import { Callback } from "../protocol.ts";
import {
  bare,
  data,
  defineHidden,
  defineProperty,
  deleteProperty,
  get,
  hasOwn,
  type Indexed,
  iterator,
  type Key,
  SafeMap,
  SafeWeakMap,
  standIns,
  toStringTag,
  tryToDefine,
} from "./primordials.ts";
import { stored } from "./watch.ts";
import { callback } from "./wire.ts";

const arrayValues = Array.prototype.values;

/** For each object, the context slot of each index that is still aliased. */
const aliases = new SafeWeakMap<object, SafeMap<Key, number>>();

function aliasing(context: number, slots: SafeMap<Key, number>): ProxyHandler<Indexed> {
  return bare<ProxyHandler<Indexed>>({
    // Nothing else makes `Object.prototype.toString` call it by its name.
    get: (target, key, receiver) =>
      key === toStringTag && !(key in target) ? "Arguments" : get(target, key, receiver),
    defineProperty(target, key, descriptor) {
      if (!tryToDefine(target, key, bare(descriptor))) return false;
      const slot = slots.get(key);
      if (slot !== undefined && "value" in descriptor) {
        callback(Callback.StoreParameter, [context, slot, descriptor.value]);
      }
      if ("get" in descriptor || "set" in descriptor || descriptor.writable === false) {
        slots.delete(key);
      }
      return true;
    },
    deleteProperty(target, key) {
      const isGone = deleteProperty(target, key);
      if (isGone) slots.delete(key);
      return isGone;
    },
  });
}

export const argumentObjects = {
  NewArguments() {
    // biome-ignore lint/complexity/noArguments: this makes one for the program.
    return arguments;
  },

  /** `slots` has a number for each parameter that is aliased. */
  NewMappedArguments(callee: unknown, context: number, slots: unknown[], ...values: unknown[]) {
    const target: Indexed = {};
    const aliased = new SafeMap<Key, number>();
    for (let i = 0; i < values.length; i++) {
      defineProperty(target, i, data(values[i]));
      if (hasOwn(slots, i) && slots[i] !== undefined) aliased.set(`${i}`, slots[i] as number);
    }
    defineHidden(target, "length", values.length);
    defineHidden(target, "callee", callee);
    defineHidden(target, iterator, arrayValues);
    const object = new Proxy(target, aliasing(context, aliased));
    standIns.set(object, target);
    aliases.set(object, aliased);
    return object;
  },

  StoreArgument(object: object, slot: number, value: unknown) {
    aliases.get(object)?.forEach((aliased, key) => {
      if (aliased !== slot) return;
      (standIns.get(object) as Indexed)[key] = value;
      stored(object, key);
    });
  },
};
