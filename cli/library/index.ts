/** The engine as an ES module. docs/library.md has an example. */

export { ListingError, SourceError } from "./errors.ts";
export type { DiffOptions, Functions } from "./functions.ts";
export { Listing, type ListingOptions } from "./listing.ts";
export type * from "./reports.ts";
export { Source, type SourceOptions } from "./source.ts";
