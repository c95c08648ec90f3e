/** The functions that a document can turn to: those of its script, or of the dump that it came from. */

import { computed, signal } from "@preact/signals";
import { type Doc, perDoc, report } from "../model/index.ts";
import { dumpOf, pickFromDump } from "./dump.ts";

export interface Choice {
  /** In the order that V8 prints them. */
  index: number;
  name: string;
  bytes?: number | undefined;
  /** In the JavaScript, when that is known. */
  line?: number;
}

export const choicesOf = perDoc((doc) => {
  const inDump = signal<Choice[]>([]);
  const dump = computed(() => doc.attachments.value.dump);
  doc.watch(() => {
    if (!dump.value) return;
    dumpOf(dump.value).entries.then((entries) => {
      inDump.value = entries.map(({ name, length }, index) => ({ index, name, bytes: length }));
    }, report);
  });
  const functions = computed(() => doc.inspected.value?.program.functions ?? []);
  return computed((): Choice[] =>
    doc.input.value === "source"
      ? functions.value.toSorted((a, b) => a.start - b.start)
      : inDump.value,
  );
});

export function choose(doc: Doc, index: number): void {
  if (index === doc.functionIndex.peek()) return;
  if (doc.input.peek() === "source") doc.showFunction(index);
  else pickFromDump(doc, index).catch(report);
}
