/** Says which annotations have nothing to hold on to. They are kept, and return when it does. */

import type { Anchor, Adrift as Item } from "../../../link/scene.ts";
import { titleOfFunction } from "../model/functions.ts";
import { type Doc, useDoc } from "../model/index.ts";

function titleOf(item: Item): string {
  if (item.kind === "name") return `The name “${item.name}”`;
  if (item.kind === "osr") return "The OSR entry";
  return `The feedback “${item.hint === "NeverRan" ? "never ran" : item.hint}”`;
}

export function whereIs(anchor: Anchor, doc: Doc, what = "instruction"): string {
  const home = doc.homeOf(anchor);
  if (home) return `It is in ${titleOfFunction(home)}, on line ${home.line}.`;
  const isInInput = what === "instruction" && doc.drift.value.landmarks?.hasInput(anchor);
  if (!isInInput) return `Its ${what} is gone.`;
  return anchor.early
    ? "Its instruction is one that the optimizer adds, and is not in this bytecode."
    : "The optimizer removed its instruction.";
}

export function Adrift() {
  const doc = useDoc();
  const all = doc.adrift.value;
  // What belongs to another function of the script is where it should be.
  const lost = all.filter(({ anchor }) => !doc.homeOf(anchor));
  if (lost.length === 0) return null;
  return (
    <section class="adrift" aria-label="Annotations without a place" aria-live="polite">
      {lost.map((item, index) => (
        <p key={index} class="problem warning">
          {titleOf(item)}{" "}
          {item.anchor.quote && (
            <>
              at <code>{item.anchor.quote}</code>
            </>
          )}{" "}
          is kept, but not in use.{" "}
          {whereIs(item.anchor, doc, item.kind === "name" ? "variable" : "instruction")}{" "}
          <button
            type="button"
            class="link"
            onClick={() => {
              doc.adrift.value = all.filter((other) => other !== item);
            }}
          >
            Forget it
          </button>
        </p>
      ))}
    </section>
  );
}
