/** What a document holds of its turbo trace. `follow.ts` keeps it up to date. */

import { signal } from "@preact/signals";
import * as v from "valibot";
import type {
  GraphDrawing,
  GraphProjection,
  PhaseLine,
  PhaseNode,
  PhaseView,
  TracePlace,
  TraceSummary,
  TurboTrace,
} from "#engine";
import type { RemoteObject } from "../engine/index.ts";
import { type Answer, type Doc, defineField, perDoc } from "../model/index.ts";

export const TAB = "phases";

/** What a link has in place of the file: the trace, cut down to the phase in view. */
export const EXCERPT = defineField("trace", v.string(), "");
/** The name of a trace that comes with the page. */
export const EXAMPLE = defineField("traceExample", v.string(), "");
/** The selected node, by the index of a phase and V8's number for it there. */
export const NODE = defineField(
  "traceNode",
  v.nullable(v.object({ phase: v.number(), number: v.number() })),
  null,
);

export type NodeName = NonNullable<typeof NODE.initial>;

/** One phase, with all that is needed to draw it, so that it changes in one frame. */
export interface Shown {
  phase: number;
  graph?: { view: PhaseView; drawing: GraphDrawing; projection: GraphProjection };
  lines?: PhaseLine[];
  error?: string;
}

export const traceOf = perDoc(() => ({
  remote: signal<RemoteObject<TurboTrace> | undefined>(undefined),
  summary: signal<TraceSummary | undefined>(undefined),
  /** Why the trace could not be read. */
  failure: signal<string | undefined>(undefined),
  shown: signal<Shown | undefined>(undefined),
  /** The selected node as it is in this phase, or as near to it as it could be followed. */
  node: signal<PhaseNode | undefined>(undefined),
  /** Why it could not be followed all the way. */
  loss: signal<string | undefined>(undefined),
  /** The source of a line that was chosen in a text, and names no node. */
  places: signal<TracePlace[]>([]),
  fitsInLink: signal(true),
}));

export function hasTrace(doc: Doc): boolean {
  const { attachments, field } = doc;
  return Boolean(attachments.value.turbo || field(EXAMPLE).value || field(EXCERPT).value);
}

/** The phase that our builder replays, if the trace holds it. */
export function builderPhaseOf({ phases }: TraceSummary) {
  return phases.find(({ name, isOmitted }) => name === "V8.TFBytecodeGraphBuilder" && !isOmitted);
}

export function sentenceOf(doc: Doc): Answer<string> {
  const { shown, summary } = traceOf(doc);
  const entry = shown.value && summary.value?.phases[shown.value.phase];
  if (!entry) return {};
  const purpose = entry.purpose ?? "Borescope does not know this phase, and shows it as it is.";
  return { value: `${entry.shortName}: ${purpose}` };
}

export function linkNote(doc: Doc): string | undefined {
  if (!doc.attachments.value.turbo) return undefined;
  if (doc.tab.value !== TAB) return "It does not hold the trace. To share a phase, open Phases.";
  return traceOf(doc).fitsInLink.value
    ? "It holds the phase in view and the source in the trace, but not the whole trace."
    : "This phase is too large for a link, so it is left out. Send the trace’s file.";
}
