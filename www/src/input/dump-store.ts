/** Keeps the last few dumps in IndexedDB, so that the function picker survives a reload. */

import type { SourceKind } from "./local-server.ts";
import { readText } from "./read.ts";

export interface StoredDump {
  /** A file's name, or what else the text came from. */
  title: string;
  text: string;
  /** The file that held the text. Storing that spares the page from encoding it again. */
  bytes?: Blob | undefined;
  /** The rest comes with compiled JavaScript. */
  source?: string;
  kind?: SourceKind | undefined;
  optimized?: string;
  functions?: { index: number; name: string; line: number }[];
}

const STORE = "dumps";
const DUMPS_KEPT = 4;

function settled<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function openStore(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  const request = indexedDB.open("borescope", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  const database = await settled(request);
  const store = database.transaction(STORE, mode).objectStore(STORE);
  // It closes once the transaction is over.
  database.close();
  return store;
}

/** Keys sort by age. Rejects where the browser denies storage or runs out of it. */
export async function storeDump(key: string, dump: StoredDump): Promise<void> {
  const store = await openStore("readwrite");
  const others = (await settled(store.getAllKeys())).filter((other) => other !== key);
  for (const old of others.slice(0, 1 - DUMPS_KEPT)) store.delete(old);
  const { text, bytes = new Blob([text]), ...rest } = dump;
  const { transaction } = store;
  store.put({ ...rest, bytes }, key);
  // Left to commit by itself, it would wait for this page, which a reload may end first.
  transaction.commit();
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

export async function recallDump(key: string): Promise<StoredDump | undefined> {
  const store = await openStore("readonly");
  const found = await settled<(Omit<StoredDump, "text"> & { bytes: Blob }) | undefined>(
    store.get(key),
  );
  return found && { ...found, text: await readText(found.bytes) };
}
