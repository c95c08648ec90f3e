/** Operators on anything but plain numbers, which the interpreter handles itself. */

import { type Indexed, isObject, type Key, ownKeys, toObject } from "./primordials.ts";
import { concatenated } from "./watch.ts";

/** Any value: the operators below convert it as the program expects. */
type Operand = number;

export function toName(value: unknown): Key {
  if (typeof value === "symbol") return value;
  return isObject(value) ? (ownKeys({ [value as never]: 0 })[0] as Key) : `${value}`;
}

export const operators = {
  Add(left: Operand, right: Operand) {
    const sum = left + right;
    concatenated(left, sum);
    return sum;
  },
  Subtract: (left: Operand, right: Operand) => left - right,
  Multiply: (left: Operand, right: Operand) => left * right,
  Divide: (left: Operand, right: Operand) => left / right,
  Remainder: (left: Operand, right: Operand) => left % right,
  Power: (left: Operand, right: Operand) => left ** right,
  Or: (left: Operand, right: Operand) => left | right,
  Xor: (left: Operand, right: Operand) => left ^ right,
  And: (left: Operand, right: Operand) => left & right,
  ShiftLeft: (left: Operand, right: Operand) => left << right,
  ShiftRight: (left: Operand, right: Operand) => left >> right,
  ShiftRightLogical: (left: Operand, right: Operand) => left >>> right,
  Increment: (value: Operand) => ++value,
  Decrement: (value: Operand) => --value,
  Negate: (value: Operand) => -value,
  Not: (value: Operand) => ~value,
  // biome-ignore lint/suspicious/noDoubleEquals: this is the operator.
  Equal: (left: Operand, right: Operand) => left == right,
  StrictEqual: (left: Operand, right: Operand) => left === right,
  Less: (left: Operand, right: Operand) => left < right,
  Greater: (left: Operand, right: Operand) => left > right,
  LessOrEqual: (left: Operand, right: Operand) => left <= right,
  GreaterOrEqual: (left: Operand, right: Operand) => left >= right,
  InstanceOf: (value: unknown, type: new () => unknown) => value instanceof type,
  In: (key: Key, object: Indexed) => key in object,
  ToNumber: (value: Operand) => +value,
  ToNumeric: (value: Operand) => value++,
  ToString: (value: unknown) => `${value}`,
  ToName: toName,
  ToObject(value: unknown) {
    if (value !== undefined && value !== null) return toObject(value);
    throw new TypeError("Cannot convert undefined or null to object");
  },
};
