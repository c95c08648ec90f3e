/** The engine as an ES module for Node. docs/library.md has an example. */

import {
  type Diagnostic,
  Dump,
  type DumpEntry,
  type Inspection,
  nearestRelease,
  type Options,
} from "#engine";
import { borrowing, currentInstance, inEngine } from "./engine.ts";
import type { DiffReport, Format, Reports, Request } from "./reports.ts";

export { ListingError } from "./errors.ts";
export type * from "./reports.ts";

export interface ListingOptions {
  /** The V8 version to read the text as, such as `"13.6"`. By default it is recognised. */
  v8?: string;
  /** Told of anything assumed about a function, each time that the function is read. */
  onWarning?: (warning: Diagnostic) => void;
}

/**
 * One function's bytecode, or a dump of many. It is split at once, and each function is read when
 * it is asked for. Methods throw a `ListingError` for text that cannot be read, and an `Error` when
 * a pass refuses a function.
 */
export class Listing {
  readonly entries: readonly DumpEntry[];
  readonly #text: string;
  readonly #options: ListingOptions;
  #opened: { listing: Dump; instance: number } | undefined;

  constructor(text: string, options: ListingOptions = {}) {
    if (typeof text !== "string") throw new TypeError("a listing must be a string");
    this.#text = text;
    const v8 = inEngine(() => (options.v8 === undefined ? {} : { v8: nearestRelease(options.v8) }));
    this.#options = { ...options, ...v8 };
    this.entries = inEngine(() => this.#open().entries());
  }

  /** The function's own part of the listing. */
  text(index: number): string {
    return inEngine(() => this.#open().text(this.#checked(index)));
  }

  run<R extends Request>(index: number, request: R): Reports[R["command"]] {
    return JSON.parse(this.print(index, request, "json"));
  }

  print(index: number, request: Request, format: Format = "text"): string {
    return inEngine(() =>
      this.#read(index, request, (read) =>
        read.print(request.command, format, argumentsOf(request)),
      ),
    );
  }

  diff(index: number, other: Listing, otherIndex: number): DiffReport {
    return JSON.parse(this.printDiff(index, other, otherIndex, "json"));
  }

  printDiff(index: number, other: Listing, otherIndex: number, format: Format = "text"): string {
    return inEngine(() =>
      this.#read(index, {}, (a) => other.#read(otherIndex, {}, (b) => a.printDiff(b, format))),
    );
  }

  /** Gives the engine's memory back before the garbage collector would. */
  free(): void {
    if (this.#opened?.instance === currentInstance()) this.#opened.listing.free();
    this.#opened = undefined;
  }

  #open(): Dump {
    if (this.#opened?.instance !== currentInstance()) {
      const listing = new Dump(this.#text);
      this.#opened = { listing, instance: currentInstance() };
    }
    return this.#opened.listing;
  }

  #read<T>(index: number, options: Options, work: (read: Inspection) => T): T {
    const chosen = { ...options, v8: options.v8 ?? this.#options.v8 };
    return borrowing(this.#open().read(this.#checked(index), chosen), (read) => {
      for (const warning of read.summary().warnings) this.#options.onWarning?.(warning);
      return work(read);
    });
  }

  #checked(index: number): number {
    if (!Number.isInteger(index) || !this.entries[index]) throw new Error(`no function #${index}`);
    return index;
  }
}

function argumentsOf(request: Request): string[] {
  const given = Object.entries((request.command === "loops" && request.arguments) || {});
  return given.map(([name, value]) => `${name}=${Object.is(value, -0) ? "-0" : value}`);
}
