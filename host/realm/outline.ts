/** What kind of object something is, and what to call it. Nothing here runs the program's code. */

import { Shape } from "../protocol.ts";
import {
  getOwnPropertyDescriptor,
  getPrototypeOf,
  getterOf,
  hasOwn,
  isArray,
  isObject,
  type Key,
  SafeWeakMap,
  standIns,
  toStringTag,
  uncurry,
} from "./primordials.ts";
import { proxyTargets } from "./proxies.ts";

export interface Outline {
  shape: number;
  label(object: object): string;
  size?: (object: unknown) => number;
  /** For a map or a set. */
  forEach?: (object: unknown, visit: (value: unknown, key: unknown) => void) => void;
  hasKeys?: boolean;
}

const TYPED_ARRAY = getPrototypeOf(Int8Array.prototype);
const typedArrayName = getterOf<string | undefined>(TYPED_ARRAY, toStringTag);
const typedArrayBuffer = getterOf(TYPED_ARRAY, "buffer");
const dataViewBuffer = getterOf(DataView.prototype, "buffer");
const { isView } = ArrayBuffer;
const timeOf = uncurry(Date.prototype.getTime);
const isoString = uncurry(Date.prototype.toISOString);
const sourceOf = getterOf<string>(RegExp.prototype, "source");
const FLAGS = Object.entries({
  d: "hasIndices",
  g: "global",
  i: "ignoreCase",
  m: "multiline",
  s: "dotAll",
  u: "unicode",
  v: "unicodeSets",
  y: "sticky",
}).map(([letter, name]) => ({ letter, isOn: getterOf<boolean>(RegExp.prototype, name) }));

function outline(shape: number, label: Outline["label"], more?: Partial<Outline>): Outline {
  return Object.assign(Object.create(null), { shape, label }, more);
}

const PLAIN = outline(Shape.Object, className);
const PROXY = outline(Shape.Object, () => "Proxy");
const FUNCTION = outline(Shape.Function, (object) => text(object, "name"));
const ARRAY = outline(Shape.List, className, { size: (array) => (array as []).length });
const TYPED = outline(Shape.List, className, { size: getterOf(TYPED_ARRAY, "length") });
const ERROR = outline(Shape.Labelled, (error) => {
  const message = text(error, "message");
  const name = text(error, "name") === "Error" ? className(error) : text(error, "name");
  return message === "" ? name : `${name}: ${message}`;
});

/** By prototype: an outline, and a test that throws for an object that only inherits from it. */
const BRANDS = new SafeWeakMap<object, { outline: Outline; test(object: unknown): unknown }>();
for (const { prototype } of [Map, Set]) {
  const size = getterOf<number>(prototype, "size");
  const more = { size, forEach: uncurry(prototype.forEach), hasKeys: prototype === Map.prototype };
  BRANDS.set(prototype, { outline: outline(Shape.Collection, className, more), test: size });
}
for (const { prototype, name } of [Number, String, Boolean, BigInt, Symbol]) {
  const unwrap = uncurry<unknown>(prototype.valueOf);
  const label = (object: object) => `[${name}: ${String(unwrap(object))}]`;
  BRANDS.set(prototype, { outline: outline(Shape.Labelled, label), test: unwrap });
}
BRANDS.set(Error.prototype, { outline: ERROR, test: isObject });
BRANDS.set(RegExp.prototype, { outline: outline(Shape.Labelled, regExpLabel), test: sourceOf });
BRANDS.set(Date.prototype, { outline: outline(Shape.Labelled, dateLabel), test: timeOf });

/** Of a typed array or a DataView. */
export function bufferOf(value: unknown): unknown {
  if (!isView(value)) return undefined;
  return typedArrayName(value) === undefined ? dataViewBuffer(value) : typedArrayBuffer(value);
}

/** V8 boxes every number that it loads from one of these. */
export function holdsFloats(value: unknown): boolean {
  const name = typedArrayName(value);
  return name !== undefined && name[0] === "F";
}

const names = new SafeWeakMap<object, Outline>();

/** For an object whose class would say too little. */
export function showAs(name: string, object: object): void {
  names.set(
    object,
    outline(Shape.Object, () => name),
  );
}

export function outlineOf(object: object): Outline {
  const named = names.get(object);
  if (named) return named;
  if (proxyTargets.has(object)) return PROXY;
  if (typeof object === "function") return FUNCTION;
  if (isArray(object)) return ARRAY;
  if (typedArrayName(object) !== undefined) return TYPED;
  for (let at = parentOf(object); at; at = parentOf(at)) {
    const brand = BRANDS.get(at);
    if (!brand) continue;
    try {
      brand.test(object);
      return brand.outline;
    } catch {
      break;
    }
  }
  return PLAIN;
}

function parentOf(object: object): object | null {
  const parent = getPrototypeOf(object);
  return parent === null || proxyTargets.has(parent) ? null : parent;
}

/** A data property, own or inherited. */
function peek(object: object, key: Key): unknown {
  if (proxyTargets.has(object)) return undefined;
  for (let at: object | null = standIns.get(object) ?? object; at; at = parentOf(at)) {
    const descriptor = getOwnPropertyDescriptor(at, key);
    if (descriptor) return hasOwn(descriptor, "value") ? descriptor.value : undefined;
  }
  return undefined;
}

function text(object: object, key: Key): string {
  const value = peek(object, key);
  return typeof value === "string" ? value : "";
}

function className(object: object): string {
  if (hasOwn(object, "callee") && hasOwn(object, "length")) return "Arguments";
  const parent = parentOf(object);
  const maker = parent && peek(parent, "constructor");
  if (typeof maker === "function") return text(maker, "name");
  return text(object, toStringTag) || "Object";
}

function regExpLabel(pattern: object): string {
  let label = `/${sourceOf(pattern)}/`;
  for (let i = 0; i < FLAGS.length; i++) if (FLAGS[i]?.isOn(pattern)) label += FLAGS[i]?.letter;
  return label;
}

function dateLabel(date: object): string {
  const time = timeOf(date);
  return time >= 0 || time < 0 ? isoString(date) : "Invalid Date";
}
