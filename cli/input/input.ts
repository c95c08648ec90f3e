/** A file as the commands see it, whether it is a listing, a trace or source. */

import { messageOf } from "../failure.ts";
import type { Kind } from "../javascript/kind.ts";
import type { Diagnostic, Functions, Options } from "../library/index.ts";
import type { Lines } from "../lines.ts";
import { type InputFunction, title } from "../selection.ts";

export interface Input {
  name: string;
  all: Functions;
  /** Those that --function selects. */
  functions: InputFunction[];
  /** Present if the file is source. `v8` is absent if a real Node compiled it. */
  javaScript?: { source: string; kind: Kind; typescript: boolean; v8?: string };
  /** What a turbo trace says of how its graph was built. */
  options?: Options;
  /** Why a function failed, for standard error. */
  explain(failed: InputFunction, thrown: unknown): string;
}

export function located(name: string, lines: Lines, at: Omit<Diagnostic, "endColumn">): string {
  return `${name}:${at.line}:${at.column}: ${at.severity}: ${at.message}\n${lines.excerpt(at)}`;
}

export function refused(name: string, failed: InputFunction, thrown: unknown): string {
  return `${name}:${failed.line}: error: ${title(failed)}: ${messageOf(thrown)}`;
}
