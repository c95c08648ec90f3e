/** The functions of a dump or a script. The text stays in the worker; the editor gets one at a time. */

import { signal } from "@preact/signals";
import type { Scene } from "../../../link/scene.ts";
import { RemoteDump } from "../engine/calls.ts";
import { recallDump, type StoredDump, storeDump } from "./dump-store.ts";

export interface Choice {
  /** In the dump. */
  index: number;
  name: string;
  bytes: number | undefined;
  /** In the JavaScript, when that is known. */
  line: number | undefined;
}

type Texts = Pick<Scene, "listing" | "source" | "comparison">;
type Entries = Awaited<ReturnType<typeof entriesOf>>;

const entriesOf = (dump: RemoteDump) => dump.call("entries");

export class Collection {
  readonly key: string;
  readonly stored: StoredDump;
  readonly choices: Choice[];
  /** Whether the browser has finished storing it. */
  isKept = false;
  readonly #dump: RemoteDump;
  readonly #optimized: RemoteDump | undefined;
  readonly #entries: Entries;

  static async open(key: string, stored: StoredDump): Promise<Collection> {
    const dump = new RemoteDump(stored.text);
    return new Collection(key, stored, dump, await entriesOf(dump));
  }

  /** Undefined once newer dumps have pushed it out; the picked function is in the draft itself. */
  static async restore(key: string): Promise<Collection | undefined> {
    const open = picked.peek()?.collection;
    if (open?.key === key) return open;
    const stored = await recallDump(key).catch(() => undefined);
    if (!stored) return undefined;
    const collection = await Collection.open(key, stored);
    collection.isKept = true;
    return collection;
  }

  private constructor(key: string, stored: StoredDump, dump: RemoteDump, entries: Entries) {
    this.key = key;
    this.stored = stored;
    this.#dump = dump;
    this.#optimized = stored.optimized === undefined ? undefined : new RemoteDump(stored.optimized);
    this.#entries = entries;
    const listed =
      stored.functions ?? entries.map(({ name }, index) => ({ index, name, line: undefined }));
    this.choices = listed.map((entry) => ({ ...entry, bytes: entries[entry.index]?.length }));
  }

  async store(): Promise<void> {
    await storeDump(this.key, this.stored);
    this.isKept = true;
  }

  async textsOf(index: number): Promise<Texts> {
    const entry = this.#entries[index];
    return {
      listing: await this.#dump.call("text", index),
      comparison: (await this.#optimized?.call("text", index)) ?? "",
      source: this.stored.source ?? entry?.source ?? "",
    };
  }
}

/** Where the function in the editor came from, if it is one of several. */
export const picked = signal<{ collection: Collection; index: number } | undefined>(undefined);
