/** The functions of a dump. Its text stays in the worker, and a document holds one at a time. */

import type { Dump, DumpEntry } from "#engine";
import { type RemoteObject, readerThread, readText } from "../engine/index.ts";
import { type Desk, type Doc, desk, type Scene } from "../model/index.ts";

interface OpenDump {
  remote: RemoteObject<Dump>;
  entries: Promise<(DumpEntry & { isOwn: boolean })[]>;
}

const dumps = new WeakMap<File, OpenDump>();

export function dumpOf(file: File): OpenDump {
  const remote = dumps.get(file)?.remote ?? readerThread.object<Dump>("Dump", [file]);
  const dump = dumps.get(file) ?? { remote, entries: entriesOf(remote) };
  dumps.set(file, dump);
  // After a cancel, the next use asks again.
  dump.entries.catch(() => dumps.delete(file));
  return dump;
}

async function entriesOf(remote: RemoteObject<Dump>) {
  const [entries, own] = await Promise.all([
    remote.call("entries", []),
    remote.call("usersFunctions", []),
  ]);
  const isOwn = new Set(own);
  return entries.map((entry) => ({ ...entry, isOwn: isOwn.has(entry.index) }));
}

async function textsOf(file: File, index: number): Promise<Pick<Scene, "listing" | "source">> {
  const { remote, entries } = dumpOf(file);
  return {
    listing: await remote.call("text", [index]),
    source: (await entries)[index]?.source ?? "",
  };
}

/** The new document, if the text has several functions. Any other goes to the editor, faults and all. */
export async function openListing(file: File, onto: Desk): Promise<Doc | undefined> {
  const wanted = onto.begin();
  const entries = await dumpOf(file).entries;
  // Where nothing tells whose a function is, Node's own at least come first.
  const named = entries.filter(({ name }) => name);
  const { index = 0 } =
    named.find(({ isOwn }) => isOwn) ??
    entries.findLast(({ isOwn }) => isOwn) ??
    named.at(-1) ??
    {};
  const texts = entries.length > 0 ? await textsOf(file, index) : { listing: await readText(file) };
  if (!wanted()) return undefined;
  const scene = { ...texts, title: file.name };
  if (entries.length > 1) return onto.open({ ...scene, functionIndex: index }, { dump: file });
  // The clipboard may have held the only copy.
  onto.open(scene).own.value = !file.name;
  return undefined;
}

export async function pickFromDump(doc: Doc, index: number): Promise<void> {
  const { dump, optimizedDump } = doc.attachments.peek();
  if (!dump) return;
  const wanted = desk.begin();
  const { listing, source } = await textsOf(dump, index);
  // Version 1 stored a script with both of its dumps.
  const script = optimizedDump && {
    source: doc.source.peek(),
    comparison: (await textsOf(optimizedDump, index)).listing,
  };
  if (!wanted()) return;
  const { v8, mode, reads } = doc.options.peek();
  const scene = { listing, source, ...script, title: dump.name, functionIndex: index };
  (doc.desk ?? desk).open(
    { ...scene, options: { v8, mode, reads, hints: [] } },
    { dump, optimizedDump },
  );
}
