import {
  type SourceOptions as ParseOptions,
  Script,
  type SourceFunction,
  type SourceKind,
  sourceReleases,
} from "#engine";
import { inEngine } from "./engine.ts";
import { SourceError } from "./errors.ts";
import { type CommonOptions, Functions } from "./functions.ts";

export type SourceOptions = ParseOptions & CommonOptions;

/**
 * A file of JavaScript or TypeScript, compiled as V8 would. It is parsed at once, which throws a
 * `SourceError` if it does not compile, and each function is generated when it is asked for.
 */
export class Source extends Functions<Script> {
  /** In the order that V8 prints them. */
  readonly entries: readonly SourceFunction[];
  /** What the file turned out to be. */
  readonly kind: SourceKind;

  /** The V8 releases that source can be compiled for. */
  static releases(): string[] {
    return inEngine(sourceReleases);
  }

  constructor(text: string, options: SourceOptions = {}) {
    if (typeof text !== "string") throw new TypeError("source must be a string");
    const chosen = { ...options };
    super(() => new Script(text, chosen), chosen);
    this.entries = inEngine(() => this.handle().functions(), SourceError);
    this.kind = inEngine(() => this.handle().kind());
  }

  /** What `node --print-bytecode` prints for the function, without addresses and raw bytes. */
  text(index: number): string {
    return this.print(index, { command: "compile" });
  }

  /** The index of the innermost function at an offset in the text. */
  functionAt(offset: number): number {
    return inEngine(() => this.handle().functionAt(offset));
  }

  /** The index of the first function that starts on a line, or else of the innermost around it. */
  functionOnLine(line: number): number {
    return inEngine(() => this.handle().functionOnLine(line));
  }
}
