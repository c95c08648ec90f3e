/** A `turbo-*.json`, as the commands open it. */

import { type Options, TurboTrace } from "#engine";
import { Failure, messageOf, UsageError } from "./failure.ts";
import { inEngine } from "./library/engine.ts";
import { complain } from "./output.ts";

/** Neither a listing nor JavaScript starts as a JSON object does. */
export function isJson(text: string): boolean {
  return /^\s*\{\s*"[^"\n]*"\s*:/.test(text);
}

/** Warns of what is missing from the file. */
export function openTrace(name: string, text: string): TurboTrace {
  const trace = askTrace(name, () => new TurboTrace(text));
  for (const notice of trace.summary().notices) complain(`${name}: warning: ${notice}`);
  return trace;
}

export function askTrace<T>(name: string, question: () => T): T {
  try {
    return inEngine(question);
  } catch (thrown) {
    throw new (thrown instanceof TypeError ? UsageError : Failure)(`${name}: ${messageOf(thrown)}`);
  }
}

/** The function that was compiled, and the options under which V8 built its graph. */
export function subjectOf(name: string, text: string): { listing: string; options: Options } {
  const trace = openTrace(name, text);
  const subject = askTrace(name, () => trace.subject());
  trace.free();
  if (!subject) throw new Failure(`${name} has no bytecode; "borescope phases" lists what it has`);
  const { listing, osr, newTarget, hints } = subject;
  return { listing, options: { osr, newTarget, hints } };
}
