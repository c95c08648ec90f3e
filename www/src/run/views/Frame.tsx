/** The accumulator, the registers and the contexts, after a step. */

import type { Held } from "#engine";
import { useDoc } from "../../model/index.ts";
import { Panel, RegisterChip } from "../../ui/index.ts";
import type { Moment } from "../model/moment.ts";
import { ValueRow, type When } from "./Value.tsx";

export function Frame({ moment }: { moment: Moment }) {
  const { accumulator, registers, omittedRegisters, contexts, place, feedback } = moment;
  const isOnShow = place.fn === useDoc().inspected.value?.index;
  return (
    <>
      <Panel title="Registers" aside={<span class="run-aside">{place.name}</span>}>
        <Registers all={[accumulator, ...registers]} when={moment} isOnShow={isOnShow} />
        <Omitted count={omittedRegisters} />
        <p class="muted run-feedback">
          {feedback && "Feedback here: "}
          {feedback?.before && `${feedback.before} → `}
          {feedback && <span class={feedback.before && "run-widened"}>{feedback.state}</span>}
        </p>
      </Panel>
      {contexts.length > 0 && (
        <Panel title="Context slots">
          {contexts.map(({ id, kind, slots, omitted }) => (
            <div key={id}>
              <p class="muted">{kind === "exports" ? kind : `context ${id}, ${kind}`}</p>
              <Registers all={slots} when={moment} isOnShow={false} />
              <Omitted count={omitted} />
            </div>
          ))}
        </Panel>
      )}
    </>
  );
}

interface RegistersProps {
  all: Held[];
  when: When;
  /** They are those of the function in the bytecode pane, so pointing at one marks it there. */
  isOnShow: boolean;
}

export function Registers({ all, when, isOnShow }: RegistersProps) {
  return (
    <ul class="run-values" data-step={when.step}>
      {all.map(({ place, name, value, before }) => (
        <ValueRow
          key={place}
          {...{ place, value, before, when }}
          label={
            isOnShow ? (
              <RegisterChip register={place} />
            ) : (
              <span class="chip register named">
                {place}
                {name && <span class="chip-name"> {name}</span>}
              </span>
            )
          }
        />
      ))}
    </ul>
  );
}

function Omitted({ count }: { count: number }) {
  return count > 0 ? <p class="muted">and {count} more, each shown when it changes</p> : null;
}
