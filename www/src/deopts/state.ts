/** What a document holds of a deoptimization log. `follow.ts` keeps it up to date. */

import { computed, signal } from "@preact/signals";
import * as v from "valibot";
import type { DeoptList, Options } from "#engine";
import { digestOf } from "../../../link/digest.ts";
import { hint } from "../../../link/schema.ts";
import { type Answer, type Doc, defineField, perDoc } from "../model/index.ts";

export const TAB = "deopts";

const [text, number] = [v.nullish(v.string()), v.nullish(v.number())];
const where = { name: text, offset: v.number(), file: text, line: number, instruction: text };
const place = v.object({ ...where, doubt: text });
const value = v.object({ register: v.string(), variable: text, text: v.string() });
const shape = v.object({ text: v.string(), file: text, line: number });

const report = v.object({
  ...place.entries,
  reason: v.string(),
  cause: text,
  kind: v.picklist(["eager", "lazy"]),
  tier: v.string(),
  function: v.string(),
  frames: v.array(v.object({ ...place.entries, values: v.array(value) })),
  candidates: v.array(place),
  meaning: text,
  cure: text,
  slot: v.nullish(v.object({ index: v.number(), before: text, after: text, printed: text })),
  shapes: v.nullish(v.object({ expected: v.array(shape), found: shape, difference: v.string() })),
});

/** The bytecode that a frame's offset counts in. */
const code = v.object({
  digest: v.number(),
  functionIndex: number,
  kind: text,
  v8: v.string(),
  feedback: v.nullish(v.array(v.object({ slot: v.number(), hint }))),
});

const chosen = v.object({ row: v.number(), depth: v.number(), report, code: v.nullish(code) });

export type Place = v.InferOutput<typeof place>;
export type Report = v.InferOutput<typeof report>;
export type Chosen = v.InferOutput<typeof chosen>;

/** The deoptimization in view, which is all of the log that a link holds. */
export const CHOSEN = defineField("deopt", v.nullable(chosen), null);
/** The release that the user says wrote the log. */
export const RELEASE = defineField("deoptRelease", v.string(), "");
/** The name of a trace that comes with the page. */
export const EXAMPLE = defineField("deoptExample", v.string(), "");

export const deoptsOf = perDoc((doc) => {
  const digest = computed(() => digestOf(doc.text.value));
  return {
    list: signal<DeoptList | undefined>(undefined),
    /** The turbo traces that came with the log. */
    traces: signal<File[]>([]),
    failure: signal<string | undefined>(undefined),
    /** Whether the document is still the very bytecode that the chosen frame ran. */
    fits: computed(() => {
      const { code } = doc.field(CHOSEN).value ?? {};
      const { v8, mode, reads } = doc.options.value;
      if (!code || code.digest !== digest.value || code.v8 !== v8) return false;
      if (doc.input.value === "listing") return reads === "listing";
      const isSame = code.functionIndex === doc.functionIndex.value && code.kind === doc.kind.value;
      return isSame && mode === "v8" && reads !== "unoptimized";
    }),
  };
});

export function hasLog({ attachments, field }: Doc): boolean {
  return Boolean(attachments.value.deopts || field(EXAMPLE).value);
}

export function hasDeopts(doc: Doc): boolean {
  return hasLog(doc) || doc.field(CHOSEN).value !== null;
}

export function feedbackOf(doc: Doc): Partial<Options> {
  const feedback = doc.field(CHOSEN).value?.code?.feedback;
  return feedback && deoptsOf(doc).fits.value ? { feedback } : {};
}

export function called(name: string | null | undefined): string {
  return name || "(anonymous)";
}

export function sentenceOf(doc: Doc): Answer<string> {
  const { report } = doc.field(CHOSEN).value ?? {};
  if (!report) return {};
  const what = `${report.tier}’s code for ${called(report.function)}`;
  return { value: `${what} went back to the interpreter: ${report.cause ?? report.reason}.` };
}
