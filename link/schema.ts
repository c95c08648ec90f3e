/** Checks a scene that came from outside: a link, or the browser's storage. */

import * as v from "valibot";
import type { Hint } from "#engine";
import { BLANK_SCENE as BLANK, EDGE_KINDS, type Scene, SOURCE_KINDS } from "./scene.ts";

export const MAX_NAME_LENGTH = 40;
export const MAX_NOTE_LENGTH = 600;
export const MAX_NOTES = 100;

const HINTS = {
  NeverRan: "NeverRan",
  SignedSmall: "SignedSmall",
  SignedSmallInputs: "SignedSmallInputs",
  AdditiveSafeInteger: "AdditiveSafeInteger",
  Number: "Number",
  NumberOrBoolean: "NumberOrBoolean",
  NumberOrOddball: "NumberOrOddball",
  BigInt64: "BigInt64",
  BigInt: "BigInt",
  String: "String",
  Function: "Function",
  EnumCacheKeys: "EnumCacheKeys",
  EnumCacheKeysAndIndices: "EnumCacheKeysAndIndices",
  InternalizedString: "InternalizedString",
  Symbol: "Symbol",
  Receiver: "Receiver",
  ReceiverOrNullOrUndefined: "ReceiverOrNullOrUndefined",
  Monomorphic: "Monomorphic",
  Polymorphic: "Polymorphic",
  Megamorphic: "Megamorphic",
  Any: "Any",
} as const satisfies { [H in Hint]: H };
export const hint = v.enum(HINTS);

const integer = (least: number) =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(2 ** 31 - 1));
const text = (longest: number) => v.pipe(v.string(), v.maxLength(longest));
const count = integer(0);
const register = v.pipe(v.string(), v.regex(/^([ra]\d{1,9}|acc|<(this|context|closure)>)$/));
const pass = v.pipe(v.string(), v.regex(/^[a-z]{2,20}$/));
const place = v.object({ pass, offset: integer(-1), occurrence: count });

const anchor = v.object({
  at: integer(-1),
  cut: v.optional(count),
  opcode: text(80),
  nth: count,
  early: v.optional(count),
  quote: text(200),
  column: count,
});

const adrift = v.variant("kind", [
  v.object({ anchor, kind: v.literal("hint"), hint }),
  v.object({ anchor, kind: v.literal("osr") }),
  v.object({ anchor, kind: v.literal("name"), name: text(MAX_NAME_LENGTH) }),
]);

const options = v.object({
  v8: v.optional(text(20)),
  mode: v.picklist(["v8", "best"]),
  reads: v.picklist(["listing", "optimized", "unoptimized"]),
  osr: v.optional(count),
  hints: v.array(v.object({ offset: count, hint })),
  newTarget: v.optional(v.string()),
  extendedContexts: v.optional(v.boolean()),
});

/** Every field may be left out, and unknown fields are ignored. */
const changes = v.partial(
  v.object({
    input: v.picklist(["source", "listing"]),
    title: v.string(),
    kind: v.nullable(v.picklist(SOURCE_KINDS)),
    typescript: v.boolean(),
    functionIndex: v.nullable(count),
    listing: v.string(),
    source: v.string(),
    sourceStart: integer(-(2 ** 31)),
    comparison: v.string(),
    options,
    tab: pass,
    place: v.nullable(place),
    selection: v.object({ register: v.optional(register), node: v.optional(v.string()) }),
    names: v.record(register, text(MAX_NAME_LENGTH)),
    notes: v.pipe(
      v.array(v.object({ place, text: text(MAX_NOTE_LENGTH), adrift: v.optional(anchor) })),
      v.maxLength(MAX_NOTES),
    ),
    graphView: v.object({
      view: v.picklist(["plain", "blocks", "sea"]),
      edges: v.array(v.picklist(EDGE_KINDS)),
      neighbourhood: count,
    }),
    loopArguments: v.record(v.string(), v.string()),
    loopValue: v.nullable(v.object({ offset: count, register })),
    steps: v.record(pass, count),
    anchors: v.record(text(40), anchor),
    adrift: v.array(adrift),
    extras: v.record(text(40), v.unknown()),
  }),
);

/** Throws an error that names the first bad field. */
export function parseChanges(data: unknown): Partial<Scene> {
  const result = v.safeParse(changes, data, { abortEarly: true });
  if (result.success) return result.output;
  throw new Error(`its ${v.getDotPath(result.issues[0])?.slice(0, 40) ?? "content"} is not valid`);
}

/** The fields of `scene` that differ from `base`. */
export function changesFrom(base: Scene, scene: Scene): Partial<Scene> {
  const fields = Object.keys(BLANK) as (keyof Scene)[];
  const changed = fields.filter((field) => !sameData(base[field], scene[field]));
  return Object.fromEntries(changed.map((field) => [field, scene[field]]));
}

/** Equality of JSON data, whatever the order of its keys. */
export function sameData(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  const keys = new Set([...Object.keys(a), ...Object.keys(b)]);
  return [...keys].every((key) => sameData(Reflect.get(a, key), Reflect.get(b, key)));
}
