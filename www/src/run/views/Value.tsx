/** Values, and objects that open. All of it is read from the recording, so nothing can run. */

import { useLiveSignal } from "@preact/signals/utils";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Shown } from "#engine";
import { classes } from "../../ui/index.ts";
import { useAnswer } from "../model/answers.ts";
import type { Recording } from "../model/recording.ts";

/** The step that objects are shown as of. */
export interface When {
  recording: Recording;
  step: number;
}

interface RowProps {
  label: ComponentChildren;
  /** What tells the row from its neighbours: `r0`, `[2]` or a key. */
  place: string;
  value: Shown;
  /** Only if this step changed it. */
  before?: Shown | undefined;
  isNew?: boolean;
  when: When;
}

export function ValueRow({ label, place, value, before, isNew, when }: RowProps) {
  const [isOpen, setOpen] = useState(false);
  const text = (
    <span class={`run-value ${value.type}`} title={value.text}>
      {value.text}
    </span>
  );
  return (
    <li data-place={place}>
      <div class={classes("run-row", { changed: before !== undefined || isNew })}>
        <span class="run-label">{label}</span>
        <span class="run-held">
          {value.object === undefined ? (
            text
          ) : (
            <button
              type="button"
              class="run-fold"
              aria-expanded={isOpen}
              onClick={() => setOpen(!isOpen)}
            >
              {text}
            </button>
          )}
          {before && (
            <span class="run-before" title={before.text}>
              {" "}
              was {before.text}
            </span>
          )}
          {isNew && <span class="run-before"> new</span>}
        </span>
      </div>
      {isOpen && value.object !== undefined && <Entries object={value.object} {...when} />}
    </li>
  );
}

function Entries(props: When & { object: number }) {
  const asked = useLiveSignal(props);
  const { value, error } = useAnswer(async (abort) => {
    const { recording, step, object } = asked.value;
    const at = (time: number) => recording.ask("entries", [object, time], abort);
    const [now, earlier] = await Promise.all([at(step), at(Math.max(step - 1, 0))]);
    const before = new Map(earlier.entries.map(({ key, value }) => [key, value]));
    return { ...now, before, when: { recording, step } };
  });
  if (!value) return error ? <p class="message">{error}</p> : null;
  const { entries, isPartial, before, when } = value;
  const seen = new Map<string, number>();
  return (
    <ul class="run-values">
      {entries.map(({ key, value: shown }) => {
        // Two keys of a Map, or two symbols, can look alike.
        const nth = seen.get(key) ?? 0;
        seen.set(key, nth + 1);
        const isAlone = entries.every((other) => other.key !== key || other.value === shown);
        const old = isAlone ? before.get(key) : shown;
        return (
          <ValueRow
            key={`${nth} ${key}`}
            label={key}
            place={key}
            value={shown}
            before={old?.text === shown.text ? undefined : old}
            isNew={!old && before.size > 0}
            when={when}
          />
        );
      })}
      {isPartial && <li class="muted">Only an object’s first {entries.length} are recorded.</li>}
    </ul>
  );
}
