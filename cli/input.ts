/** A file as the commands see it: a listing, whether it was given as one or compiled to one. */

import type { Options } from "#engine";
import { Failure, LocatedFailure, messageOf, UsageError } from "./failure.ts";
import { displayName, readText } from "./file.ts";
import { JavaScriptError } from "./javascript/child.ts";
import type { Compiled } from "./javascript/compile.ts";
import { declaredKind, isJavaScript, type Kind } from "./javascript/kind.ts";
import { type Diagnostic, Listing, ListingError } from "./library/index.ts";
import { Lines } from "./lines.ts";
import { complain } from "./output.ts";
import type { Settings } from "./program.ts";
import { type InputFunction, select, title } from "./selection.ts";
import { isJson, subjectOf } from "./turbo.ts";

export interface Input {
  name: string;
  listing: Listing;
  /** Those that --function selects. */
  functions: InputFunction[];
  /** Present if the file is JavaScript. */
  javaScript?: { source: string; kind: Kind };
  /** Those that a turbo trace implies. */
  options?: Options;
  /** Why a function failed, for standard error. */
  explain(failed: InputFunction, thrown: unknown): string;
}

interface Opening {
  /** The file's text, if it is read already. */
  text?: string;
  /** Whether JavaScript is compiled with V8's register optimizer on. */
  optimized?: boolean;
}

export async function openInput(
  path: string,
  settings: Settings,
  how: Opening = {},
): Promise<Input> {
  const { text = await readText(path), optimized = true } = how;
  const name = displayName(path);
  if (settings.kind === undefined && isJson(text)) {
    const { listing, options } = subjectOf(name, text);
    return { ...listingInput(name, listing, settings), options };
  }
  if (settings.kind === undefined && !isJavaScript(path, text))
    return listingInput(name, text, settings);

  const { compile } = await import("./javascript/compile.ts");
  const kind = settings.kind ?? declaredKind(path);
  try {
    const node = settings.node ?? process.execPath;
    const compiled = await compile({ node, source: text, kind, optimized });
    return javaScriptInput(name, text, compiled, settings);
  } catch (thrown) {
    if (!(thrown instanceof JavaScriptError)) throw thrown;
    const error = { ...thrown.place, severity: "error", message: thrown.message } as const;
    throw new LocatedFailure(located(name, Lines.ofJavaScript(text), error));
  }
}

function listingInput(name: string, text: string, settings: Settings): Input {
  let lines: Lines | undefined;
  const show = (diagnostic: Diagnostic) => {
    lines ??= Lines.ofListing(text);
    return located(name, lines, diagnostic);
  };
  const listing = openListing(text, settings, show);
  const all = listing.entries.map((entry) => {
    const endLine = (listing.entries[entry.index + 1]?.line ?? Number.POSITIVE_INFINITY) - 1;
    return { ...entry, endLine };
  });
  return {
    name,
    listing,
    functions: select(all, settings.function, name),
    explain: (failed, thrown) =>
      thrown instanceof ListingError
        ? thrown.diagnostics.map(show).join("\n")
        : refused(name, failed, thrown),
  };
}

function javaScriptInput(
  name: string,
  source: string,
  compiled: Compiled,
  settings: Settings,
): Input {
  const show = ({ severity, message }: Diagnostic) => `${name}: ${severity}: ${message}`;
  const listing = openListing(compiled.dump, settings, show);
  if (listing.entries.length !== compiled.functions.length) {
    throw new Failure(`a string in ${name} looks like a listing, so its bytecode cannot be split`);
  }
  for (const skipped of compiled.skipped) {
    if (![undefined, skipped.name, `:${skipped.line}`].includes(settings.function)) continue;
    const message = `V8 gave ${skipped.name || "a function"} no bytecode, since nothing can call it`;
    complain(`${name}:${skipped.line}: warning: ${message}`);
  }
  const all = compiled.functions.map((compiled, index) => ({ ...compiled, index }));
  const functions = select(all, settings.function, name);
  return {
    name,
    listing,
    functions,
    javaScript: { source, kind: compiled.kind },
    explain: (failed, why) => refused(name, failed, why),
  };
}

function openListing(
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

function located(name: string, lines: Lines, at: Omit<Diagnostic, "endColumn">): string {
  return `${name}:${at.line}:${at.column}: ${at.severity}: ${at.message}\n${lines.excerpt(at)}`;
}

function refused(name: string, failed: InputFunction, thrown: unknown): string {
  return `${name}:${failed.line}: error: ${title(failed)}: ${messageOf(thrown)}`;
}
