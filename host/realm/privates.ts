/** Private names. V8 keeps them as symbols that nothing can list; a host needs a weak map each. */

import { Tag } from "../protocol.ts";
import { isObject, SafeWeakMap } from "./primordials.ts";
import { register } from "./values.ts";
import { storedPrivately } from "./watch.ts";

interface PrivateName {
  description: string;
  /** It marks the instances of a class that has private methods, and is named after the class. */
  isBrand: boolean;
  members: SafeWeakMap<object, unknown>;
}

function requireMember(object: object, name: PrivateName, verb: string, preposition: string) {
  const { description, isBrand, members } = name;
  if (members.has(object)) return;
  throw new TypeError(
    isBrand
      ? `Receiver must be an instance of class ${description}`
      : `Cannot ${verb} private member ${description} ${preposition} an object whose class did not declare it`,
  );
}

function store(object: object, name: PrivateName, value: unknown): void {
  name.members.set(object, value);
  if (!name.isBrand) storedPrivately(object, name, value);
}

export const privates = {
  NewPrivateName(description: string, isBrand: boolean) {
    const name: PrivateName = { description, isBrand, members: new SafeWeakMap() };
    register(name, Tag.PrivateName);
    return name;
  },

  GetPrivate(object: object, name: PrivateName) {
    requireMember(object, name, "read", "from");
    return name.members.get(object);
  },

  SetPrivate(object: object, name: PrivateName, value: unknown) {
    requireMember(object, name, "write", "to");
    store(object, name, value);
  },

  DefinePrivate(object: object, name: PrivateName, value: unknown) {
    if (name.members.has(object)) {
      const what = name.isBrand ? "private methods" : name.description;
      throw new TypeError(`Cannot initialize ${what} twice on the same object`);
    }
    store(object, name, value);
  },

  HasPrivate({ description, members }: PrivateName, object: unknown) {
    if (isObject(object)) return members.has(object);
    throw new TypeError(
      `Cannot use 'in' operator to search for '${description}' in ${String(object)}`,
    );
  },
};
