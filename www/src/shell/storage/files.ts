/** Keeps the last few attached files, so that a dump or a trace survives a reload. */

import type { Attachments } from "../../model/doc.ts";
import { inform } from "../../model/index.ts";
import { newKey, reading, settled, write } from "./database.ts";

/** Not a Blob, which Safari refuses to store in a private window. */
interface StoredFile {
  name: string;
  bytes: ArrayBuffer;
}

/** What version 1 stored. The last two came with compiled JavaScript. */
interface StoredDump {
  title: string;
  bytes: Blob;
  source?: string;
  optimized?: string;
}

const FILES_KEPT = 8;

const keys = new WeakMap<File, string>();
/** Going Back to a document finds its file here, even if the browser would not store it. */
const inMemory = new Map<string, WeakRef<File>>();

function know(file: File, key: string): File {
  keys.set(file, key);
  inMemory.set(key, new WeakRef(file));
  return file;
}

/** Starts storing those that are new. */
export function keysOf(attachments: Attachments): Record<string, string> {
  const named: Record<string, string> = {};
  for (const [role, file] of Object.entries(attachments)) {
    if (!file) continue;
    const known = keys.get(file);
    const key = known ?? newKey();
    named[role] = key;
    if (known) continue;
    store(know(file, key), key).catch(() => {
      inform(`The browser would not store ${file.name}, so a reload keeps only the open function.`);
    });
  }
  return named;
}

async function store(file: File, key: string): Promise<void> {
  const stored: StoredFile = { name: file.name, bytes: await file.arrayBuffer() };
  const others = await settled((await reading("files")).getAllKeys());
  await write((open) => {
    for (const old of others.slice(0, 1 - FILES_KEPT)) open("files").delete(old);
    open("files").put(stored, key);
  });
}

/** An attachment that is gone comes back undefined. A script of version 1 is stored with its dump. */
export async function recallFiles(named: Record<string, string>) {
  const attachments: Attachments = {};
  let source: string | undefined;
  for (const [role, key] of Object.entries(named)) {
    attachments[role] =
      inMemory.get(key)?.deref() ?? (await recallFile(key).catch(() => undefined));
    if (role !== "dump") continue;
    const old = await recallDump(key).catch(() => undefined);
    if (!old) continue;
    attachments.dump ??= know(new File([old.bytes], old.title), key);
    if (old.optimized) attachments.optimizedDump = new File([old.optimized], old.title);
    source = old.source;
  }
  return { attachments, source };
}

async function recallFile(key: string): Promise<File | undefined> {
  const found = await settled<StoredFile | undefined>((await reading("files")).get(key));
  return found && know(new File([found.bytes], found.name), key);
}

async function recallDump(key: string): Promise<StoredDump | undefined> {
  return settled((await reading("dumps")).get(key));
}
