/** What a run depends on. Any other change to a document leaves its recording good. */

import type { InspectionOptions, RunRequest } from "#engine";
import { type Origin, sourceOptionsOf } from "../../model/program.ts";

/** The bytecode that runs. */
export interface Subject {
  origin: Origin;
  options: Pick<InspectionOptions, "v8" | "mode" | "reads" | "newTarget">;
}

export interface Plan {
  subject: Subject;
  calls: string[];
}

export function subjectOf(origin: Origin, options: InspectionOptions): Subject {
  const { v8, mode, reads, newTarget } = options;
  if (origin.input === "listing") return { origin, options: { v8, mode, reads, newTarget } };
  return { origin, options: { v8, mode, reads: reads === "listing" ? "optimized" : reads } };
}

/** An empty first call keeps its place, since the feedback is taken after it. */
export function callsOf(first: string, second: string): string[] {
  if (second.trim()) return [first, second];
  return first.trim() ? [first] : [];
}

export function requestOf({ subject: { origin, options }, calls }: Plan): RunRequest {
  const text =
    origin.input === "listing"
      ? { listing: origin.text }
      : { source: origin.text, sourceOptions: sourceOptionsOf(origin) };
  return { ...text, options, calls, record: true };
}
