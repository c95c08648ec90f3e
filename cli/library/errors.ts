import type { Diagnostic } from "#engine";

export class UnreadableText extends Error {
  readonly diagnostics: Diagnostic[];

  constructor(diagnostics: Diagnostic[]) {
    super(diagnostics.map(({ line, message }) => `line ${line}: ${message}`).join("\n"));
    this.diagnostics = diagnostics;
  }
}

/** Text that cannot be read as bytecode. */
export class ListingError extends UnreadableText {
  override readonly name: string = "ListingError";
}

/** JavaScript or TypeScript that does not compile. */
export class SourceError extends UnreadableText {
  override readonly name: string = "SourceError";
}
