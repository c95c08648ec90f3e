/** Which node each register holds at the cursor, and where the effect and control chains end. */

import { useState } from "preact/hooks";
import type { GraphBinding } from "#engine";
import { useDoc, useStep } from "../../model/index.ts";
import { NodeChip, Panel, RegisterChip } from "../../ui/index.ts";
import { isPlain } from "../plain/shown.ts";
import "../../ui/bindings.css";

/** Past this many registers, the dead ones and then the unchanged ones are folded away. */
const MOST_ROWS = 14;
const MOST_DEAD = 3;

export function EnvironmentPanel() {
  const { value: step, error } = useStep("graph");
  const doc = useDoc();
  const [showAll, setShowAll] = useState(false);
  const all = step?.environment ?? [];
  const essential = all.length > MOST_ROWS ? mostTelling(all) : all;
  const chains = step && !isPlain(doc) ? [step.effect, step.control] : [];
  return (
    <Panel title="Environment" aside={step?.pathEnded && "this path has ended"}>
      {error && <p class="message">{error}</p>}
      {step && (
        <dl class="bindings">
          {(showAll ? all : essential).map((binding) => (
            <div key={binding.register} data-register={binding.register}>
              <dt>
                <RegisterChip register={binding.register} dim={!binding.live} />
              </dt>
              <Value binding={binding} />
            </div>
          ))}
          {chains.map((binding) => (
            <div key={binding.register} data-register={binding.register}>
              <dt class="muted">{binding.register}</dt>
              <Value binding={binding} />
            </div>
          ))}
        </dl>
      )}
      {essential.length < all.length && (
        <button type="button" class="link" onClick={() => setShowAll(!showAll)}>
          {showAll ? "Show fewer" : `Show ${all.length - essential.length} more registers`}
        </button>
      )}
    </Panel>
  );
}

function mostTelling(bindings: readonly GraphBinding[]): GraphBinding[] {
  // A store that nothing reads is news. The many dead registers that a change of path brings are not.
  const showsDead = bindings.filter(({ live, changed }) => changed && !live).length <= MOST_DEAD;
  const live = bindings.filter(({ live, changed }) => live || (changed && showsDead));
  const kept = live.filter(({ changed }, index) => changed || index < 2 * MOST_ROWS);
  return kept.slice(0, 4 * MOST_ROWS);
}

function Value({ binding: { node, name, label, changed, live } }: { binding: GraphBinding }) {
  const note = live ? changed && "new" : "dead";
  return (
    <dd>
      <NodeChip node={node} name={name} label={label} changed={changed && live} dim={!live} />
      {note && <span class={live ? "binding-new" : "binding-dead"}>{note}</span>}
    </dd>
  );
}
