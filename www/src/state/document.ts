/** What the user has put into the page. Everything else is derived from it. */

import { signal } from "@preact/signals";
import type { InspectionOptions } from "#engine";
import { BLANK_SCENE, type GraphView, type LoopValue, type Note } from "../../../link/scene.ts";

/** One function's bytecode, as the editor shows it. */
export const listing = signal("");
/** Its JavaScript, or "" when that is not known. */
export const source = signal("");
/** The script offset of `source`'s first character: subtract it from a source position. */
export const sourceStart = signal(0);
/** V8's own optimized bytecode for the function, or "". */
export const comparison = signal("");
export const options = signal<InspectionOptions>(BLANK_SCENE.options);
export const notes = signal<Note[]>([]);
export const graphView = signal<GraphView>(BLANK_SCENE.graphView);
/** By parameter register, as typed: `{ a1: "10" }`. */
export const loopArguments = signal<Record<string, string>>({});
export const loopValue = signal<LoopValue | null>(null);

/** Counts the times that another function was opened, as opposed to this one being edited. */
export const openings = signal(0);
/** Catches up with `openings` when the results of the opened function are on screen. */
export const documentNumber = signal(0);

/** A dropped `turbo-*.json`, to compare the graph with. */
export const turboFile = signal<{ name: string; text: string } | undefined>(undefined);

export function setOptions(change: Partial<InspectionOptions>): void {
  options.value = { ...options.value, ...change };
}

export function setGraphView(change: Partial<GraphView>): void {
  graphView.value = { ...graphView.value, ...change };
}
