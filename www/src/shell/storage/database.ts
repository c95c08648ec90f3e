/** The browser's database, which takes what is too large or too dear for the tab's own storage. */

/** `dumps` is version 1's, and is only read. */
const STORES = ["dumps", "files", "work", "drafts"] as const;
type Store = (typeof STORES)[number];

let connection: IDBDatabase | undefined;

export function settled<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export async function connect(): Promise<IDBDatabase> {
  if (connection) return connection;
  const request = indexedDB.open("borescope", 2);
  request.onupgradeneeded = ({ target }) => {
    const database = (target as IDBOpenDBRequest).result;
    for (const name of STORES)
      if (!database.objectStoreNames.contains(name)) database.createObjectStore(name);
  };
  const opened = await settled(request);
  opened.onversionchange = opened.onclose = () => {
    opened.close();
    connection = undefined;
  };
  connection = opened;
  return opened;
}

export async function reading(store: Store): Promise<IDBObjectStore> {
  return (await connect()).transaction(store).objectStore(store);
}

/**
 * Once connected, it starts at once, and so still works while the page is closing. Rejects where the
 * browser denies storage or runs out of it.
 */
export async function write(change: (store: (name: Store) => IDBObjectStore) => void) {
  const transaction = (connection ?? (await connect())).transaction(STORES, "readwrite");
  change((name) => transaction.objectStore(name));
  // Left to commit by itself, it would wait for this page, which a reload may end first.
  transaction.commit();
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** Sorts by age. */
export function newKey(): string {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
}
