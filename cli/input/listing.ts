import { Failure, LocatedFailure, messageOf, UsageError } from "../failure.ts";
import { type Diagnostic, Listing, ListingError } from "../library/index.ts";
import { Lines } from "../lines.ts";
import { complain } from "../output.ts";
import type { Settings } from "../program.ts";
import { select } from "../selection.ts";
import { type Input, located, refused } from "./input.ts";

export function listingInput(name: string, text: string, settings: Settings): Input {
  let lines: Lines | undefined;
  const show = (diagnostic: Diagnostic) => {
    lines ??= Lines.ofListing(text);
    return located(name, lines, diagnostic);
  };
  const all = openListing(text, settings, show);
  const entries = all.entries.map((entry) => {
    const endLine = (all.entries[entry.index + 1]?.line ?? Number.POSITIVE_INFINITY) - 1;
    return { ...entry, endLine };
  });
  return {
    name,
    all,
    functions: select(entries, settings.function, name),
    explain: (failed, thrown) =>
      thrown instanceof ListingError
        ? thrown.diagnostics.map(show).join("\n")
        : refused(name, failed, thrown),
  };
}

export function openListing(
  text: string,
  { v8 }: Settings,
  show: (diagnostic: Diagnostic) => string,
): Listing {
  // A note is usually true of every function in a dump.
  const noted = new Set<string>();
  const onWarning = (warning: Diagnostic) => {
    if (!noted.has(warning.message)) complain(show(warning));
    if (warning.severity === "note") noted.add(warning.message);
  };
  try {
    return new Listing(text, { v8, onWarning });
  } catch (thrown) {
    if (thrown instanceof TypeError) throw new UsageError(`--v8: ${thrown.message}`);
    if (!(thrown instanceof ListingError)) throw new Failure(messageOf(thrown));
    throw new LocatedFailure(thrown.diagnostics.map(show).join("\n"));
  }
}
