/** Equivalence sets as groups of chips. Colour only repeats what the letter and shapes say. */

import type { OptimizerMember, OptimizerSet, OptimizerSets } from "#engine";
import { classes, RegisterChip } from "../ui/index.ts";
import "./Sets.css";

const COLOURS = 6;
const CHIPS_AT_MOST = 48;

/** With `rings`, also shows each set's order and the queue for the next flush. */
export function Sets({ state, rings = false }: { state: OptimizerSets; rings?: boolean }) {
  return (
    <div class={classes("sets", { rings })}>
      {state.sets.length === 0 ? (
        <p class="muted">No two registers are known to be equal.</p>
      ) : (
        <div class="sets-line">
          {state.sets.slice(0, CHIPS_AT_MOST).map((set) => (
            <Group key={set.number} set={set} />
          ))}
          <More count={state.sets.length} />
        </div>
      )}
      {state.alone.length > 0 && (
        <div class="sets-line">
          <span class="sets-label">Alone</span>
          <Members label="Alone" members={state.alone} />
        </div>
      )}
      {rings && (
        <div class="sets-line">
          <span class="sets-label">Waiting for a flush</span>
          {state.queue.length === 0 && <span class="muted">none</span>}
          <ol aria-label="Waiting for a flush">
            {state.queue.slice(0, CHIPS_AT_MOST).map((register) => (
              <li key={register}>
                <RegisterChip register={register} />
              </li>
            ))}
          </ol>
          <More count={state.queue.length} />
        </div>
      )}
    </div>
  );
}

function Group({ set }: { set: OptimizerSet }) {
  const letter = String.fromCharCode(65 + (set.number % 26));
  return (
    <div class={`set colour-${set.number % COLOURS}`}>
      <b aria-hidden="true">{letter}</b>
      <Members label={`Set ${letter}`} members={set.members} />
    </div>
  );
}

function Members({ label, members }: { label: string; members: readonly OptimizerMember[] }) {
  return (
    <>
      <ol aria-label={label}>
        {members.slice(0, CHIPS_AT_MOST).map((member) => {
          const { register, materialized, allocated, observable, changed } = member;
          return (
            <li key={register} class={classes("member", { observable, free: !allocated })}>
              <RegisterChip
                register={register}
                changed={changed}
                dim={!materialized}
                title={describe(member)}
              />
            </li>
          );
        })}
      </ol>
      <More count={members.length} />
    </>
  );
}

function More({ count }: { count: number }) {
  return count > CHIPS_AT_MOST ? <span class="muted">+{count - CHIPS_AT_MOST} more</span> : null;
}

function describe({ materialized, allocated, observable }: OptimizerMember): string {
  const kind = observable ? "observable" : "temporary";
  return `${kind}, ${allocated ? "allocated" : "free"}, ${materialized ? "" : "not "}materialized`;
}

export function SetsLegend() {
  return (
    <p class="sets-legend">
      <span class="member observable">
        <span class="chip">observable</span>
      </span>
      <span class="member">
        <span class="chip">temporary</span>
      </span>
      <span class="member">
        <span class="chip dim">not materialized</span>
      </span>
      <span class="member free">
        <span class="chip">free</span>
      </span>
    </p>
  );
}
