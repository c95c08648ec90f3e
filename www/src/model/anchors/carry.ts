/**
 * Keeps annotations on their instructions and variables. A scene's offsets and registers are always
 * those of its last good result. `pin` records what they stand for before the text changes, and
 * `carry` renumbers them for the next result. What has no place there goes adrift, until it has.
 */

import type { Adrift, Anchor, Note, Place, Scene } from "../../../../link/scene.ts";
import { type Edit, moveAnchor } from "./edits.ts";
import type { Landmarks, Space } from "./landmarks.ts";

/** None for a tab whose steps do not belong to the function on show. */
export type SpaceOf = (pass: string) => Space | undefined;

const keyOf = (space: Space, offset: number) => `${space}@${offset}`;

export function hasAnnotations({ notes, options, names, adrift }: Scene): boolean {
  const count = notes.length + options.hints.length + Object.keys(names).length + adrift.length;
  return count > 0 || options.osr !== undefined;
}

export function pin(scene: Scene, landmarks: Landmarks, spaceOf: SpaceOf): Scene {
  const { notes, options, names } = scene;
  const anchors: Scene["anchors"] = {};
  const add = (key: string, make: () => Anchor | undefined) => {
    const anchor = scene.anchors[key] ?? make();
    if (anchor) anchors[key] = anchor;
  };
  const addOffset = (space: Space, offset: number) =>
    add(keyOf(space, offset), () => landmarks.anchorOf(space, offset));

  for (const { place, adrift } of notes) {
    const space = spaceOf(place.pass);
    if (space && !adrift) addOffset(space, place.offset);
  }
  for (const { offset } of options.hints) addOffset("subject", offset);
  if (options.osr !== undefined) addOffset("subject", options.osr);
  for (const name of Object.keys(names)) add(name, () => landmarks.anchorOfRegister(name));
  return { ...scene, anchors };
}

export function moveAnchors(scene: Scene, edits: readonly Edit[]): Scene {
  const move = (anchor: Anchor) => moveAnchor(anchor, edits);
  const anchors = Object.entries(scene.anchors).map(([key, anchor]) => [key, move(anchor)]);
  return {
    ...scene,
    anchors: Object.fromEntries(anchors),
    notes: scene.notes.map((note) => (note.adrift ? { ...note, adrift: move(note.adrift) } : note)),
    adrift: scene.adrift.map((item) => ({ ...item, anchor: move(item.anchor) })),
  };
}

/** A number that has no anchor stays as it is. */
export function carry(scene: Scene, to: Landmarks, spaceOf: SpaceOf): Scene {
  const { anchors } = scene;
  const options: Scene["options"] = { ...scene.options, hints: [], osr: undefined };
  const names: Scene["names"] = {};
  const waiting: Adrift[] = [];

  for (const { offset, hint } of scene.options.hints) {
    const anchor = anchors[keyOf("subject", offset)];
    if (anchor) waiting.push({ kind: "hint", hint, anchor });
    else options.hints.push({ offset, hint });
  }
  const entry = anchors[keyOf("subject", scene.options.osr ?? Number.NaN)];
  if (entry) waiting.push({ kind: "osr", anchor: entry });
  else options.osr = scene.options.osr;
  for (const [register, name] of Object.entries(scene.names)) {
    const anchor = anchors[register];
    if (anchor) waiting.push({ kind: "name", name, anchor });
    else names[register] = name;
  }

  const lands = (item: Adrift): boolean => {
    if (item.kind === "name") {
      const register = to.registerOf(item.anchor);
      if (register === undefined || register in names) return false;
      names[register] = item.name;
      return true;
    }
    const offset = to.offsetOf("subject", item.anchor);
    if (offset === undefined) return false;
    if (item.kind === "osr") options.osr ??= offset;
    else if (!options.hints.some((other) => other.offset === offset))
      options.hints.push({ offset, hint: item.hint });
    return true;
  };
  const adrift = [...waiting, ...scene.adrift].filter((item) => !lands(item));

  const notes = scene.notes.map(({ place, text, adrift }): Note => {
    const space = spaceOf(place.pass);
    if (!space) return { place, text };
    const anchor = adrift ?? anchors[keyOf(space, place.offset)];
    const offset = anchor ? to.offsetOf(space, anchor) : place.offset;
    return offset === undefined
      ? { place, text, adrift: anchor }
      : { place: { ...place, offset }, text };
  });
  return { ...scene, options, names, notes, adrift, anchors: {} };
}

/** Renumbers what is only looked at, such as the cursor. It is not kept if its subject is gone. */
export function renumbering(from: Landmarks, to: Landmarks, spaceOf: SpaceOf) {
  const offset = (old: number, space: Space = "subject") => {
    const anchor = old < 0 ? undefined : from.anchorOf(space, old);
    return anchor ? to.offsetOf(space, anchor) : old;
  };
  return {
    offset,
    place(old: Place): Place | undefined {
      const moved = offset(old.offset, spaceOf(old.pass));
      return moved === undefined ? undefined : { ...old, offset: moved };
    },
    register(old: string): string | undefined {
      const anchor = old === "acc" ? undefined : from.anchorOfRegister(old);
      return anchor ? to.registerOf(anchor) : old;
    },
    /** A node's key holds its bytecode's offset, as in `Phi@4.1`. */
    nodeKey(old: string): string | undefined {
      const [, operator, at, rest] = /^(.*@)(\d+)(\.\d+)$/.exec(old) ?? [];
      if (at === undefined) return old;
      const moved = offset(Number(at));
      return moved === undefined ? undefined : `${operator}${moved}${rest}`;
    },
  };
}
