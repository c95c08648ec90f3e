/** Starting, swapping and ending a comparison. Each opens a document, so that Back undoes it. */

import { changesFrom } from "../../../link/schema.ts";
import type { Attachments } from "../model/doc.ts";
import { BLANK_SCENE, type Desk, type Doc, desk, openDoc, type Scene } from "../model/index.ts";
import { OTHER, SHOWS, sidesOf, TAB } from "./state.ts";

interface Side {
  scene: Scene;
  attachments: Attachments;
}

const sideOf = ({ scene, attachments }: Doc): Side => ({
  scene: scene.peek(),
  attachments: attachments.peek(),
});

/** What is the second document's own. The cursor and the view are the first's, and a title is private. */
export function ownPartOf(scene: Scene): Partial<Scene> {
  const { [OTHER.key]: _other, [SHOWS.key]: _shows, ...extras } = scene.extras;
  const { title, tab, place, selection, graphView, steps } = BLANK_SCENE;
  return changesFrom(BLANK_SCENE, {
    ...scene,
    title,
    tab,
    place,
    selection,
    graphView,
    steps,
    extras,
  });
}

function open(from: Doc, first: Side, second: Side | undefined, tab = TAB): Doc {
  const { [OTHER.key]: _, ...extras } = first.scene.extras;
  const scene = {
    ...first.scene,
    tab,
    place: null,
    graphView: from.graphView.peek(),
    steps: { ...first.scene.steps, [TAB]: 0 },
    extras: second ? { ...extras, [OTHER.key]: ownPartOf(second.scene) } : extras,
  };
  const attachments = { ...first.attachments, otherDump: second?.attachments.dump };
  const kept = Object.fromEntries(Object.entries(attachments).filter(([, file]) => file));
  const doc = openDoc(scene, { attachments: kept, own: from.own.peek() });
  desk.show(doc);
  return doc;
}

/** The second document. It starts as a copy, without the first's notes. */
export function duplicate(doc: Doc, changes: Partial<Scene> = {}): Doc {
  const { scene, attachments } = sideOf(doc);
  const copy = { ...scene, notes: [], extras: {}, ...changes };
  return secondOf(open(doc, sideOf(doc), { scene: copy, attachments }));
}

export function swap(doc: Doc, tab = TAB): void {
  open(doc, sideOf(secondOf(doc)), sideOf(doc), tab);
}

export function keepOnly(doc: Doc): void {
  open(doc, sideOf(doc), undefined, BLANK_SCENE.tab);
}

export function secondOf(doc: Doc): Doc {
  return sidesOf(doc).other.peek() ?? doc;
}

/** What is opened on this desk becomes the document's second side. */
export function deskBeside(doc: Doc): Desk {
  return {
    ...desk,
    open(changes, attachments = {}) {
      const { v8, mode } = doc.options.peek();
      const options = { ...BLANK_SCENE.options, ...(changes.input === "source" && { v8, mode }) };
      const scene = { ...BLANK_SCENE, options, ...changes };
      return secondOf(open(doc, sideOf(doc), { scene, attachments }));
    },
  };
}

/** What is opened on this one replaces the first side, and leaves the second. */
export function deskUnder(doc: Doc): Desk {
  return {
    ...desk,
    open: (changes, attachments = {}) =>
      open(doc, { scene: { ...BLANK_SCENE, ...changes }, attachments }, sideOf(secondOf(doc))),
  };
}
