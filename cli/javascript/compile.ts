/** JavaScript to bytecode, by a real Node. */

import { Failure } from "../failure.ts";
import { MEGABYTE } from "../file.ts";
import { Listing } from "../library/index.ts";
import { Lines } from "../lines.ts";
import { JavaScriptError, type Job, runDriver } from "./child.ts";
import { type Kind, UNSTATED_KINDS } from "./kind.ts";
import { type Compilation, readCompilation, type Span } from "./log.ts";

export const MAX_SOURCE_BYTES = 32 * MEGABYTE;

export interface SourceFunction extends Span {
  line: number;
  endLine: number;
}

export interface Compiled {
  kind: Kind;
  dump: string;
  /** In the dump's order. */
  functions: SourceFunction[];
  /** The functions that V8 gives no bytecode, because nothing can call them. */
  skipped: SourceFunction[];
}

export type CompileRequest = Omit<Job, "kind"> & { kind?: Kind | undefined };

export async function compile(request: CompileRequest): Promise<Compiled> {
  if (Buffer.byteLength(request.source) > MAX_SOURCE_BYTES) {
    throw new Failure(
      `the JavaScript is larger than the limit of ${MAX_SOURCE_BYTES / MEGABYTE} MB`,
    );
  }
  const { job, compilation } = await compileAsAnyKind(request);
  const { dump, compiled, skipped } = await withUnusedDeclarations(job, compilation);
  const lines = Lines.ofJavaScript(job.source);
  const locate = (span: Span) => ({
    ...span,
    line: lines.lineAt(span.start),
    endLine: lines.lineAt(span.end),
  });
  return { kind: job.kind, dump, functions: compiled.map(locate), skipped: skipped.map(locate) };
}

async function compileAsAnyKind(request: CompileRequest) {
  const errors: JavaScriptError[] = [];
  for (const kind of request.kind ? [request.kind] : UNSTATED_KINDS) {
    const job = { ...request, kind };
    try {
      return { job, compilation: readCompilation(await runDriver(job)) };
    } catch (thrown) {
      if (!(thrown instanceof JavaScriptError)) throw thrown;
      errors.push(thrown);
    }
  }
  // The kind that got furthest is the one that the author meant.
  throw errors.sort((a, b) => b.place.line - a.place.line || b.place.column - a.place.column)[0];
}

/**
 * V8 skips a module's function declaration if nothing refers to it. A second compilation, with a
 * reference added after the source, supplies those; every other listing stays as V8 first gave it.
 */
async function withUnusedDeclarations(job: Job, first: Compilation): Promise<Compilation> {
  const names = first.skipped
    .filter((span) => isDeclared(span, job.source))
    .map(({ name }) => name);
  if (job.kind === "script" || names.length === 0) return first;

  // `typeof` takes any identifier, and needs no registers however many there are.
  const references = names.map((name) => `typeof ${name};`).join("");
  const source = `${job.source}\n;${references}`;
  const second = readCompilation(await runDriver({ ...job, source }));

  const known = new Set(first.compiled.map(({ start, end }) => `${start} ${end}`));
  const gained = [...second.compiled.entries()].filter(
    ([, { start, end }]) => end < source.length && !known.has(`${start} ${end}`),
  );
  const listing = new Listing(second.dump);
  const listings = gained.map(([index]) => listing.text(index));
  listing.free();
  return {
    dump: [first.dump, ...listings].join("\n"),
    compiled: [...first.compiled, ...gained.map(([, span]) => span)],
    skipped: second.skipped,
  };
}

function isDeclared({ name, start }: Span, source: string): boolean {
  const before = source.slice(Math.max(0, start - name.length - 80), start);
  const declared = /\bfunction\b[\s*]*([\p{ID_Continue}$]+)\s*$/u.exec(before)?.[1];
  return declared === name;
}
