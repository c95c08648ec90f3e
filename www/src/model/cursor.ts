/** One cursor drives every view. It is a line of the bytecode, or an exact step of one pass. */

import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { BLANK_SCENE, type Place } from "../../../link/scene.ts";
import type { Doc } from "./doc.ts";
import { type Fields, fieldOf } from "./fields.ts";
import type { Inspected } from "./inspected.ts";
import { partsOf, stepsOf, type Tab } from "./registry.ts";
import {
  endOf,
  lineOf,
  type Position,
  placeOfStep,
  stepOf,
  stepOfPlace,
  type Timelines,
} from "./timeline.ts";

export interface Cursor extends ReturnType<typeof createCursor> {}

export function createCursor(
  { content, update, ownSteps, notes }: Fields,
  inspected: ReadonlySignal<Inspected | undefined>,
  doc: () => Doc,
) {
  const tabs: ReadonlySignal<Tab[]> = computed(() => partsOf("tabs", doc()));
  /** A link may name a tab that does not apply to its document. */
  const tab = fieldOf<string>(
    () => tabs.value.find(({ id }) => id === content.value.tab)?.id ?? BLANK_SCENE.tab,
    (id) => update({ tab: id }),
  );
  /** "end" is the finished result of whichever tab is open. */
  const position = signal<Position | "end">("end");
  const positionIn = (timelines: Timelines, at = position.value): Position =>
    at === "end" ? endOf(timelines, tab.value) : at;

  const timelines = computed(() => inspected.value?.timelines ?? {});
  const resolved = computed(() => positionIn(timelines.value));

  const ownCount = (id: string): number | undefined => {
    const steps = stepsOf(id);
    return steps && "count" in steps ? steps.count(doc()) : undefined;
  };
  const stepCount = (id: string): number => ownCount(id) ?? timelines.value[id]?.lines.length ?? 0;

  const steps = new Map<string, ReadonlySignal<number | undefined>>();
  const findStep = (id: string) => {
    const count = ownCount(id);
    if (count === undefined) return stepOf(timelines.value, resolved.value, id);
    return count === 0 ? undefined : Math.min(ownSteps.value[id] ?? count, count - 1);
  };
  /** A tab's step at the cursor; undefined if its pass refused, or has not run yet. */
  const stepAt = (id: string): number | undefined => {
    if (!steps.has(id))
      steps.set(
        id,
        computed(() => findStep(id)),
      );
    return steps.get(id)?.value;
  };

  const placeAt = (id: string, step: number): Place | undefined => {
    if (step < 0 || step >= stepCount(id)) return undefined;
    const timeline = timelines.value[id];
    return timeline ? placeOfStep(id, timeline, step) : { pass: id, offset: -1, occurrence: step };
  };
  const hasOwnSteps = (id: string): boolean => "count" in (stepsOf(id) ?? {});
  const moveTo = (place: Place): void => {
    if (!hasOwnSteps(place.pass)) position.value = place;
    else ownSteps.value = { ...ownSteps.peek(), [place.pass]: place.occurrence };
  };
  /** Moves the cursor, and leaves the tab as it is. */
  const goToStep = (id: string, step: number): void => {
    const place = placeAt(id, Math.max(0, Math.min(step, stepCount(id) - 1)));
    if (place) moveTo(place);
  };

  /** The open tab's step, as a link names it. */
  const currentPlace = computed(() => placeAt(tab.value, stepAt(tab.value) ?? -1));
  const opening = content.peek().place;
  if (opening) moveTo(opening);

  return {
    tabs,
    tab,
    position,
    positionIn,
    stepAt,
    stepCount,
    goToStep,
    currentPlace,
    /** The cursor as a step of a pass, which can follow its instruction where a line cannot. */
    asPlace(at: Position): Place | undefined {
      if ("pass" in at) return at;
      const pass = hasOwnSteps(tab.peek()) ? BLANK_SCENE.tab : tab.peek();
      return placeAt(pass, stepOf(timelines.peek(), at, pass) ?? -1);
    },
    /** From 1; 0 before the first instruction. */
    cursorLine: computed(() => lineOf(timelines.value, resolved.value)),
    /** Where a step back and a step forward would go. */
    neighbours: computed(() => {
      const step = stepAt(tab.value) ?? 0;
      const around = hasOwnSteps(tab.value) ? [] : [step + 1, step - 1];
      return around.flatMap((at) => placeAt(tab.value, at) ?? []);
    }),
    /** What a link holds of the cursor. */
    savedPlace: computed((): Place | null => {
      const at = position.value;
      if (hasOwnSteps(tab.value)) {
        const occurrence = ownSteps.value[tab.value];
        return occurrence === undefined ? null : { pass: tab.value, offset: -1, occurrence };
      }
      if (at === "end") return null;
      return "pass" in at && at.pass === tab.value ? at : (currentPlace.value ?? null);
    }),
    /** The notes of the open tab, with the step that each is on. */
    pinnedNotes: computed(() => {
      const timeline = timelines.value[tab.value];
      if (!timeline && !hasOwnSteps(tab.value)) return [];
      return notes.value
        .filter(({ place, adrift }) => place.pass === tab.value && !adrift)
        .map((note) => ({
          note,
          step: timeline ? stepOfPlace(timeline, note.place) : note.place.occurrence,
        }));
    }),
    goToLine(line: number): void {
      position.value = { line };
    },
    /** Opens the place's tab too. */
    goToPlace(place: Place): void {
      batch(() => {
        tab.value = place.pass;
        moveTo(place);
      });
    },
    stepBy(distance: number): void {
      goToStep(tab.value, (stepAt(tab.value) ?? 0) + distance);
    },
  };
}
