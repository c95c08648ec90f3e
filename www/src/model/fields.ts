/** A document's value, and each of its fields as a signal of its own. */

import { computed, signal } from "@preact/signals";
import * as v from "valibot";
import type { InspectionOptions } from "#engine";
import type { GraphView, Scene } from "../../../link/scene.ts";
import { sameData } from "../../../link/schema.ts";

export interface Field<T> {
  value: T;
  peek(): T;
}

export interface FieldDefinition<T> {
  key: string;
  schema: v.GenericSchema<unknown, T>;
  initial: T;
  /** It holds text that the user types, so that a document that has it is kept as their work. */
  isTyped: boolean;
}

/** A feature's own part of a document. It is plain JSON, and a link's is checked against `schema`. */
export function defineField<T>(
  key: string,
  schema: v.GenericSchema<unknown, T>,
  initial: T,
  { isTyped = false } = {},
): FieldDefinition<T> {
  return { key, schema, initial, isTyped };
}

export function fieldOf<T>(read: () => T, write: (value: T) => void): Field<T> {
  const current = computed(read);
  return {
    get value() {
      return current.value;
    },
    set value(next) {
      write(next);
    },
    peek: () => current.peek(),
  };
}

export type Fields = ReturnType<typeof createFields>;

export function createFields(start: Scene) {
  /** Its place and selection are those that it opened with. The cursor and the marks hold the rest. */
  const content = signal(start);
  /** Whether it has text that the user wrote. */
  const own = signal(false);

  /** Fields that are equal keep their identity, so that nothing that reads them runs again. */
  const update = (changes: Partial<Scene>) => {
    const before = content.peek();
    const changed = Object.entries(changes).filter(
      ([key, value]) => !sameData(before[key as keyof Scene], value),
    );
    if (changed.length > 0) content.value = { ...before, ...Object.fromEntries(changed) };
  };
  const plain = <K extends keyof Scene>(key: K, isTyped = false) =>
    fieldOf(
      () => content.value[key],
      (value) => {
        if (isTyped) own.value = true;
        update({ [key]: value });
      },
    );

  const defined = new Map<string, Field<unknown>>();
  const extra = <T>({ key, schema, initial, isTyped }: FieldDefinition<T>): Field<T> => {
    const stored = computed(() => content.value.extras[key]);
    return fieldOf(
      () => {
        const parsed = stored.value === undefined ? undefined : v.safeParse(schema, stored.value);
        return parsed?.success ? parsed.output : initial;
      },
      (value) => {
        if (isTyped) own.value = true;
        const { [key]: _, ...others } = content.peek().extras;
        update({ extras: sameData(value, initial) ? others : { ...others, [key]: value } });
      },
    );
  };

  const [options, graphView] = [plain("options"), plain("graphView")];
  return {
    content,
    own,
    update,
    input: plain("input"),
    title: plain("title"),
    kind: plain("kind"),
    typescript: plain("typescript"),
    functionIndex: plain("functionIndex"),
    source: plain("source"),
    sourceStart: plain("sourceStart"),
    listing: plain("listing"),
    comparison: plain("comparison", true),
    givenNames: plain("names", true),
    notes: plain("notes", true),
    adrift: plain("adrift"),
    ownSteps: plain("steps"),
    loopArguments: plain("loopArguments"),
    loopValue: plain("loopValue"),
    options,
    graphView,
    setOptions(change: Partial<InspectionOptions>): void {
      options.value = { ...options.peek(), ...change };
    },
    setGraphView(change: Partial<GraphView>): void {
      graphView.value = { ...graphView.peek(), ...change };
    },
    field<T>(definition: FieldDefinition<T>): Field<T> {
      if (!defined.has(definition.key)) defined.set(definition.key, extra(definition));
      return defined.get(definition.key) as Field<T>;
    },
  };
}
