/** What the engine has made of a document. */

import { computed, signal } from "@preact/signals";
import type { Diagnostic, SourceFunction } from "#engine";
import type { Anchor } from "../../../link/scene.ts";
import type { Args, Method, Result } from "../engine/calls.ts";
import type { EngineFailure } from "../engine/failure.ts";
import type { Edit } from "./anchors/edits.ts";
import type { Inventory, Landmarks } from "./anchors/landmarks.ts";
import type { Fields } from "./fields.ts";
import { functionAround } from "./functions.ts";
import type { Inspected } from "./inspected.ts";
import type { Position } from "./timeline.ts";

/** Gets what a view will ask of a new result, so that all views change in one frame. */
export type Prepare = (
  next: Inspected,
  abort: AbortSignal,
  at: Position | "end",
) => Promise<unknown> | undefined;

/** How the text as it is now relates to the last good result. */
export interface Drift {
  /** What that result's numbers stand for in the text as it is now. */
  landmarks?: Landmarks | undefined;
  /** In their place, while that result is of a listing whose source has since been edited. */
  earlier?: Promise<Inventory> | undefined;
  /** Made since that result's text. */
  edits: Edit[];
  /** The caret, if it should choose the next function. */
  caret?: number | undefined;
}

export type Results = ReturnType<typeof createResults>;

export function createResults({ input, source, listing }: Fields) {
  /** The last input that the engine accepted. */
  const inspected = signal<Inspected | undefined>(undefined);
  const attempts = signal(0);
  const text = computed(() => (input.value === "source" ? source.value : listing.value));
  return {
    inspected,
    attempts,
    /** The one that the bytecode comes from. */
    text,
    drift: signal<Drift>({ edits: [] }),
    standingQuestions: new Set<Prepare>(),
    /** Why the text has no result of its own. */
    inputFailure: signal<EngineFailure | undefined>(undefined),
    /** The results on screen are for an earlier text, so their lines and positions may be off. */
    stale: computed(() => inspected.value?.program.origin.text !== text.value),
    /** What the bytecode pane shows, and what every line number counts in. */
    bytecode: computed(() =>
      input.value === "source" ? (inspected.value?.listing ?? "") : listing.value,
    ),
    warnings: computed<Diagnostic[]>(() => inspected.value?.summary.warnings ?? []),
    variableNames: computed<Record<string, string>>(() =>
      Object.fromEntries(
        inspected.value?.summary.variables.map((it) => [it.register, it.name]) ?? [],
      ),
    ),
    /** The function that an anchor is in, unless that is the one on show, or its text is gone. */
    homeOf({ at, cut }: Anchor): SourceFunction | undefined {
      const shown = inspected.value;
      if (!shown || cut !== undefined) return undefined;
      const home = functionAround(shown.program.functions, at);
      return home?.index === shown.index ? undefined : home;
    },
    /** Runs the passes again, after a cancel or a crash. */
    retry(): void {
      attempts.value += 1;
    },
    /** One call on the result that is on screen, for an event handler. */
    call<M extends Method>(method: M, ...args: Args<M>): Promise<Result<M>> {
      const shown = inspected.peek();
      return shown
        ? shown.call(method, ...args)
        : Promise.reject(new Error("No function is open."));
    },
  };
}
