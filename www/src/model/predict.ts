/** A document may hide what later steps will find, so that its reader predicts and then steps. */

import * as v from "valibot";
import type { Doc } from "./doc.ts";
import { defineField } from "./fields.ts";
import { type Pass, partsOf } from "./registry.ts";

export const PREDICTS = defineField("predict", v.boolean(), false);

/** Whether a pass has steps to come, and what they will find must not show. */
export function hidesLater(doc: Doc, pass: Pass): boolean {
  return doc.field(PREDICTS).value && (doc.stepAt(pass) ?? 0) < doc.stepCount(pass) - 1;
}

/** For a panel that shows what a pass found: not while an earlier pass is being predicted. */
export function unlessAheadOf(pass: Pass): (doc: Doc) => boolean {
  return (doc) => {
    if (!doc.field(PREDICTS).value) return true;
    const passes = partsOf("tabs", doc).flatMap(({ id, steps }) => ("pass" in steps ? [id] : []));
    const open = passes.indexOf(doc.tab.value);
    return open < 0 || open >= passes.indexOf(pass);
  };
}
