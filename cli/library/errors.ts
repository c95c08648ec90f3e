import type { Diagnostic } from "#engine";

/** Text that cannot be read as bytecode. */
export class ListingError extends Error {
  override readonly name: string = "ListingError";
  readonly diagnostics: Diagnostic[];

  constructor(diagnostics: Diagnostic[]) {
    super(diagnostics.map(({ line, message }) => `line ${line}: ${message}`).join("\n"));
    this.diagnostics = diagnostics;
  }
}
