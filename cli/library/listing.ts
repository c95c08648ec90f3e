import { Dump, type DumpEntry, nearestRelease } from "#engine";
import { inEngine } from "./engine.ts";
import { type CommonOptions, Functions } from "./functions.ts";

/** Without `v8`, the release is recognised from the text. */
export type ListingOptions = CommonOptions;

/**
 * One function's bytecode, or a dump of many. It is split at once, and each function is read when
 * it is asked for. Methods throw a `ListingError` for text that cannot be read, and an `Error` when
 * a pass refuses a function.
 */
export class Listing extends Functions<Dump> {
  readonly entries: readonly DumpEntry[];

  constructor(text: string, options: ListingOptions = {}) {
    if (typeof text !== "string") throw new TypeError("a listing must be a string");
    const v8 = inEngine(() => (options.v8 === undefined ? undefined : nearestRelease(options.v8)));
    super(() => new Dump(text), { ...options, v8 });
    this.entries = inEngine(() => this.handle().entries());
  }

  /** The function's own part of the listing. */
  text(index: number): string {
    return inEngine(() => this.handle().text(this.checked(index)));
  }
}
