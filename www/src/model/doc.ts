/**
 * An open document: one value that holds all that the user put in, with the cursor on it and the
 * results that follow from it. Two documents share nothing.
 */

import { computed, effect, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Example } from "../../../link/codec.ts";
import type { Scene } from "../../../link/scene.ts";
import { type Cursor, createCursor } from "./cursor.ts";
import type { Desk } from "./desk.ts";
import { createEditing, type Editing } from "./editing.ts";
import { createFields, type Fields } from "./fields.ts";
import { followInput } from "./follow.ts";
import { createMarks } from "./marks.ts";
import { createNames } from "./names.ts";
import { features } from "./registry.ts";
import { createResults, type Results } from "./results.ts";

/** Files that belong to one document, such as a trace, by what each is attached as. */
export type Attachments = Record<string, File | undefined>;

export interface Doc
  extends Fields,
    Cursor,
    Results,
    Editing,
    ReturnType<typeof createMarks>,
    ReturnType<typeof createNames> {
  id: number;
  /** The example that it started as. */
  example: Example | undefined;
  /** The whole value, as a draft or a link holds it. */
  scene: ReadonlySignal<Scene>;
  attachments: Signal<Attachments>;
  attach(name: string, file: File | undefined): void;
  /** Where another function of its file opens, if not in place of the whole document. */
  desk?: Desk;
  /** An effect that ends when the document closes. */
  watch(run: Parameters<typeof effect>[0]): void;
  onClose(run: () => void): void;
  close(): void;
}

interface Origin {
  example?: Example | undefined;
  attachments?: Attachments;
  own?: boolean;
}

let nextId = 0;

export function openDoc(start: Scene, origin: Origin = {}): Doc {
  const fields = createFields(start);
  const results = createResults(fields);
  const cursor = createCursor(fields, results.inspected, () => doc);
  const marks = createMarks(start.selection);
  const attachments = signal(origin.attachments ?? {});
  const endings: (() => void)[] = [];
  fields.own.value = origin.own ?? false;

  const doc: Doc = {
    ...fields,
    ...results,
    ...cursor,
    ...marks,
    ...createEditing(fields, results, cursor),
    id: nextId++,
    example: origin.example,
    scene: computed(() => ({
      ...fields.content.value,
      place: cursor.savedPlace.value,
      selection: { register: marks.selection.value.register, node: marks.selectedNodeKey.value },
    })),
    attachments,
    attach(name, file) {
      attachments.value = { ...attachments.peek(), [name]: file };
    },
    ...createNames(fields.givenNames, results.variableNames),
    watch: (run) => void endings.push(effect(run)),
    onClose: (run) => void endings.push(run),
    close() {
      for (const end of endings.splice(0)) end();
    },
  };
  followInput(doc);
  for (const feature of features) feature.start?.(doc);
  return doc;
}
