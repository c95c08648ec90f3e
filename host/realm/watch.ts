/**
 * Keeps the recording told of what strings say and objects hold.
 *
 * While steps are recorded, a value is described when it gets its handle, and an object again after
 * each store and each built-in that may change it. Otherwise only what is printed is described.
 */

import { Callback, Tag } from "../protocol.ts";
import { bufferOf } from "./outline.ts";
import { isObject, list, SafeMap, slice, standIns } from "./primordials.ts";
import { proxyTargets } from "./proxies.ts";
import { privateFields, Snapshot } from "./snapshot.ts";
import { handleOf, isImmediate, tags, values, watchFreshValues } from "./values.ts";
import { report } from "./wire.ts";

const RECORDED_UNITS = 200;
const PRINTED_UNITS = 10_000;
/** As deep as `console.log` goes, and one more for the names of what it leaves closed. */
const PRINTED_DEPTH = 3;

/** In place of a key: all of an object, or its end. */
const WHOLE = {};
const END = {};

const snapshots = new SafeMap<unknown, Snapshot>();
/** The typed arrays over each buffer. */
const views = new SafeMap<unknown, SafeMap<unknown, unknown>>();
/** Objects that have a handle and no snapshot. A list, because a structure may be deep. */
const unseen = list<number>();
let isWatching = false;
let isLooking = false;
/** The long string that the next one starts with. Slicing each in turn would copy them all. */
let prefix: number | undefined;

export function watchEverything(): void {
  isWatching = true;
  watchFreshValues(describe);
  for (let handle = 0; handle < values.length; handle++) describe(handle);
}

function describe(handle: number): void {
  if ((tags[handle] as number) < Tag.Object) tellText(handle, RECORDED_UNITS);
  else {
    unseen[unseen.length] = handle;
    if (!isLooking) looking(undefined, undefined);
  }
}

function tellText(handle: number, most: number): void {
  const value = values[handle];
  const isPrivate = tags[handle] === Tag.PrivateName;
  const text = isPrivate ? (value as { description: string }).description : String(value);
  if (prefix === undefined) report(Callback.Text, handle, [text.length], slice(text, 0, most));
  else report(Callback.Text, handle, [text.length, prefix]);
}

function snapshotOf(handle: number): Snapshot {
  const object = values[handle] as object;
  const known = snapshots.get(object);
  if (known) return known;
  const snapshot = new Snapshot(handle, object);
  snapshots.set(object, snapshot);
  const buffer = bufferOf(object);
  if (buffer) views.set(buffer, (views.get(buffer) ?? new SafeMap()).set(object, true));
  return snapshot;
}

/** Looks at an object again, and then at whatever that brings into view. */
function looking(snapshot: Snapshot | undefined, part: unknown): void {
  isLooking = true;
  try {
    if (part === WHOLE) snapshot?.look();
    else if (part === END) snapshot?.lookAtEnd();
    else snapshot?.lookAt(part);
    while (unseen.length > 0) {
      const handle = unseen[unseen.length - 1] as number;
      unseen.length -= 1;
      snapshotOf(handle).look();
    }
  } finally {
    isLooking = false;
  }
}

/** A store through a proxy lands in its target. */
export function stored(object: unknown, key: unknown): void {
  if (!isWatching) return;
  if ((views.get(bufferOf(object))?.size ?? 0) > 1) changedBuffer(object);
  for (let at = object; isObject(at); at = proxyTargets.get(at)) looking(snapshots.get(at), key);
}

export function changedBuffer(view: unknown): void {
  views.get(bufferOf(view))?.forEach((_, each) => void looking(snapshots.get(each), WHOLE));
}

export function changed(object: unknown): void {
  stored(object, WHOLE);
}

export function changedAtEnd(object: unknown): void {
  stored(object, END);
}

export function storedPrivately(object: object, name: object, value: unknown): void {
  if (!isWatching) return;
  const owner = standIns.get(object) ?? object;
  const fields = privateFields.get(owner) ?? new SafeMap();
  privateFields.set(owner, fields.set(name, value));
  changed(object);
}

export function concatenated(left: unknown, sum: unknown): void {
  if (!isWatching || typeof left !== "string" || left.length < RECORDED_UNITS) return;
  const start = handleOf(left);
  prefix = start;
  try {
    handleOf(sum);
  } finally {
    prefix = undefined;
  }
}

/** Describes a value as it is now, for printing. */
export function show<Value>(value: Value): Value {
  if (isImmediate(value)) return value;
  const shown = new SafeMap<number, true>();
  let level = list<number>();
  const mention = (handle: number) => {
    if (shown.has(handle)) return;
    shown.set(handle, true);
    if ((tags[handle] as number) < Tag.Object) tellText(handle, PRINTED_UNITS);
    else level[level.length] = handle;
  };
  mention(handleOf(value));
  for (let depth = 0; depth <= PRINTED_DEPTH; depth++) {
    const objects = level;
    level = list();
    for (let i = 0; i < objects.length; i++) snapshotOf(objects[i] as number).retell(mention);
  }
  return value;
}
