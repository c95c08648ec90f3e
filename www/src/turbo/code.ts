/** How a document's own function stands to the one that its trace compiled. */

import { computed } from "@preact/signals";
import * as v from "valibot";
import type { Options } from "#engine";
import { digestOf } from "../../../link/digest.ts";
import { traceCode } from "../../../link/trace-source.ts";
import { type Doc, defineField, perDoc } from "../model/index.ts";
import { feedbackOptions } from "../run/follow/feedback.ts";

const CODE = defineField("traceCode", v.nullable(traceCode), null);
/** Why the trace's source does not compile to its bytecode. */
export const OBSTACLE = defineField("traceObstacle", v.string(), "");

/** Set while the document shows that function of that source, or a listing that was made of it. */
export const codeOf = perDoc((doc) => {
  const digest = computed(() => digestOf(doc.source.value));
  return computed(() => {
    const code = doc.field(CODE).value;
    if (!code || code.digest !== digest.value) return undefined;
    const isSame =
      doc.input.value === "source"
        ? code.functionIndex === doc.functionIndex.value && code.kind === doc.kind.value
        : doc.listing.value.startsWith(`${`.function ${code.name}`.trimEnd()}\n`);
    return isSame ? code : undefined;
  });
});

/** Slots mean nothing in another release's bytecode. The feedback of the user's own run comes first. */
export function feedbackOf(doc: Doc): Partial<Options> {
  const code = codeOf(doc).value;
  if (!code || code.v8 !== doc.options.value.v8 || feedbackOptions(doc).feedback) return {};
  const { mode, reads } = doc.options.value;
  const keepsOffsets = doc.input.value === "source" && mode === "v8" && reads !== "unoptimized";
  return { feedback: code.feedback, embedded: keepsOffsets ? code.embedded : [] };
}
