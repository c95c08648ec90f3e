/** What a scene takes from a turbo trace. */

import * as v from "valibot";
import type { TraceProgram, TraceSource, TraceSubject } from "#engine";
import { digestOf } from "./digest.ts";
import { BLANK_SCENE, type Scene } from "./scene.ts";
import { hint, MAX_NAME_LENGTH } from "./schema.ts";

export function outermostOf(sources: TraceSource[] = []): TraceSource | undefined {
  return sources.find(({ id }) => id === -1);
}

/** The function of a source that compiles to the trace's own bytecode, and the trace's feedback. */
export const traceCode = v.object({
  digest: v.number(),
  functionIndex: v.number(),
  name: v.string(),
  kind: v.string(),
  v8: v.string(),
  feedback: v.array(v.object({ slot: v.number(), hint })),
  embedded: v.array(v.object({ offset: v.number(), hint })),
});

/**
 * The source is the input if it compiles to the trace's bytecode, or if the trace has none. Otherwise
 * it only accompanies V8's listing, whose positions count from the end of the head.
 */
export function sceneOfTrace(program: TraceProgram, subject?: TraceSubject): Partial<Scene> {
  const { head, text, function: own, feedback, obstacle, variables } = program;
  const { listing = "", osr, newTarget, hints = [] } = subject ?? {};
  const [source, options] = [head + text, { ...BLANK_SCENE.options, osr, hints }];
  if (own && (feedback || !subject)) {
    const { index: functionIndex, name, kind, v8 } = own;
    const code: v.InferOutput<typeof traceCode> | undefined = feedback && {
      digest: digestOf(source),
      functionIndex,
      name,
      kind,
      v8,
      feedback: feedback.slots.map(([slot, hint]) => ({ slot, hint })),
      embedded: feedback.embedded.map(([offset, hint]) => ({ offset, hint })),
    };
    return {
      input: "source",
      source,
      kind,
      functionIndex,
      options: { ...options, v8, reads: "optimized" },
      extras: code ? { traceCode: code } : {},
    };
  }
  const named = variables.filter(({ name }) => name.length <= MAX_NAME_LENGTH);
  return {
    input: "listing",
    listing,
    source,
    sourceStart: 0 - head.length,
    names: Object.fromEntries(named.map(({ register, name }) => [register, name])),
    options: { ...options, newTarget },
    extras: obstacle ? { traceObstacle: obstacle } : {},
  };
}
