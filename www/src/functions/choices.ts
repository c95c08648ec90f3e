/** The functions that a document can turn to: those of its script, or of the dump that it came from. */

import { computed, signal } from "@preact/signals";
import { topLevelOf } from "../model/functions.ts";
import { type Doc, perDoc, report } from "../model/index.ts";
import { dumpOf, pickFromDump } from "./dump.ts";

export interface Choice {
  /** In the order that V8 prints them. */
  index: number;
  name: string;
  bytes?: number | undefined;
  /** In a dump: it is known to come from the user's script, and not from Node. */
  isOwn?: boolean;
  /** The rest is known for source. */
  line?: number;
  endLine?: number;
  parent?: number;
  isTopLevel?: boolean;
}

export const choicesOf = perDoc((doc) => {
  const inDump = signal<Choice[]>([]);
  const dump = computed(() => doc.attachments.value.dump);
  doc.watch(() => {
    if (!dump.value) return;
    dumpOf(dump.value).entries.then((entries) => {
      inDump.value = entries
        .map(({ index, name, length, isOwn }) => ({ index, name, bytes: length, isOwn }))
        .sort((a, b) => Number(b.isOwn) - Number(a.isOwn));
    }, report);
  });
  const functions = computed(() => doc.inspected.value?.program.functions ?? []);
  return computed((): Choice[] => {
    if (doc.input.value === "listing") return inDump.value;
    const top = topLevelOf(functions.value);
    const inner = functions.value.filter(({ isTopLevel }) => !isTopLevel);
    return top ? [top, ...inner.sort((a, b) => a.start - b.start)] : [];
  });
});

export function choose(doc: Doc, index: number): void {
  if (index === doc.functionIndex.peek()) return;
  if (doc.input.peek() === "source") doc.showFunction(index);
  else pickFromDump(doc, index).catch(report);
}
