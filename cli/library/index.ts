/** The engine as an ES module for Node. docs/library.md has an example. */

import { type CommandFunction, CommandListing, type Diagnostic, type DumpEntry } from "#engine";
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
  #opened: { listing: CommandListing; instance: number } | undefined;

  constructor(text: string, options: ListingOptions = {}) {
    if (typeof text !== "string") throw new TypeError("a listing must be a string");
    this.#text = text;
    this.#options = options;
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
    return inEngine(() => this.#read(index, (read) => printed(read, request, format)));
  }

  diff(index: number, other: Listing, otherIndex: number): DiffReport {
    return JSON.parse(this.printDiff(index, other, otherIndex, "json"));
  }

  printDiff(index: number, other: Listing, otherIndex: number, format: Format = "text"): string {
    return inEngine(() =>
      this.#read(index, (a) => other.#read(otherIndex, (b) => a.diff(b, format))),
    );
  }

  /** Gives the engine's memory back before the garbage collector would. */
  free(): void {
    if (this.#opened?.instance === currentInstance()) this.#opened.listing.free();
    this.#opened = undefined;
  }

  #open(): CommandListing {
    if (this.#opened?.instance !== currentInstance()) {
      const listing = new CommandListing(this.#text, this.#options.v8);
      this.#opened = { listing, instance: currentInstance() };
    }
    return this.#opened.listing;
  }

  #read<T>(index: number, work: (read: CommandFunction) => T): T {
    return borrowing(this.#open().read(this.#checked(index)), (read) => {
      for (const warning of read.warnings()) this.#options.onWarning?.(warning);
      return work(read);
    });
  }

  #checked(index: number): number {
    if (!Number.isInteger(index) || !this.entries[index]) throw new Error(`no function #${index}`);
    return index;
  }
}

function printed(read: CommandFunction, request: Request, format: Format): string {
  switch (request.command) {
    case "list":
      return read.summary(format);
    case "optimize":
      return read.optimize(request.mode ?? "v8", format);
    case "liveness":
      return read.liveness(format);
    case "graph":
      return read.graph(request.osr, request.newTarget, request.extendedContexts, format);
    case "loops": {
      const given = Object.entries(request.arguments ?? {});
      const spelled = given.map(
        ([name, value]) => `${name}=${Object.is(value, -0) ? "-0" : value}`,
      );
      return read.loops(spelled, format);
    }
    default:
      throw new TypeError(`no such command in ${JSON.stringify(request satisfies never)}`);
  }
}
