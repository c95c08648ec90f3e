/** The source that a scene takes from a turbo trace. */

import type { TraceSource } from "#engine";

export function outermostOf(sources: TraceSource[] = []): TraceSource | undefined {
  return sources.find(({ id }) => id === -1);
}

/**
 * A trace's text starts at the parameter list. With a head put back it reads, and compiles, as
 * JavaScript. Positions still count from the parameter list. `code` is the bytecode or the first
 * graph, whose intrinsics tell the kind of function.
 */
export function declarationOf(sources: TraceSource[], code: string) {
  const { text = "", name = "" } = outermostOf(sources) ?? {};
  // V8 infers names such as `Parser.prototype.next` and `get size`.
  const identifier = /[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.exec(name.slice(-200))?.[0];
  const isBare = text.startsWith("(") && /\)\s*(=>|\{)/.exec(text)?.[1] === "{";
  if (!identifier || !isBare) return { source: text, sourceStart: 0 };
  const async = /\[_Async(Function|Generator)/.test(code) ? "async " : "";
  const star = code.includes("[_CreateJSGeneratorObject") ? "*" : "";
  const head = `${async}function${star} ${identifier}`;
  return { source: head + text, sourceStart: -head.length };
}
