/** What a textbook computes for each block. The choice is the document's, so a link keeps it. */

import { useDoc } from "../../model/index.ts";
import { lazy } from "../../ui/index.ts";
import { Legend } from "../controls/Legend.tsx";
import { FACTS, type Fact, SHOWN_FACTS } from "./fields.ts";

const TITLES = { tree: "Dominator tree", frontiers: "Frontiers", sets: "Live sets" };

const FactsTable = lazy(async () => (await import("./FactsTable.tsx")).FactsTable);

/** Under the plain view. */
export function Facts() {
  const shown = useDoc().field(SHOWN_FACTS);
  const has = (fact: Fact) => shown.value.includes(fact);
  const switches = FACTS.map((fact) => (
    <label key={fact}>
      <input
        type="checkbox"
        checked={has(fact)}
        onChange={() => {
          shown.value = FACTS.filter((other) => has(other) !== (other === fact));
        }}
      />
      {TITLES[fact]}
    </label>
  ));
  return (
    <>
      {shown.value.length > 0 && <FactsTable />}
      <Legend hasRows strip={switches} sheet={<Key />} />
    </>
  );
}

const NOTATION = [
  ["s₂", "The second value that the variable s is given. Each is defined once."],
  ["t₁", "A temporary. One that only the next row uses is written inside that row."],
  ["a, Math", "A name without a number is a parameter or a global."],
  ["φ(0, s₂)", "Picks by the way into its block, in the order of the block’s title."],
  ["<context>.x", "A variable that closures share. ↑2 climbs two scopes first."],
  ["// assumes", "Feedback chose this operation. On any other value it deoptimizes."],
  ["%Name(…)", "A call into V8’s runtime."],
];

function Key() {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else to focus.
    <section class="graph-key" aria-label="Legend" tabIndex={0}>
      <p>
        This is TurboFan’s first graph, less V8’s bookkeeping, which Blocks shows. Copies and
        constants need no row: each use names the value itself. Amber marks what this step added.
      </p>
      <dl class="plain-notation">
        {NOTATION.map(([sample, meaning]) => (
          <div key={sample}>
            <dt class="code">{sample}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
