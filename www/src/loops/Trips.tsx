/** A loop's trip count and what follows from it, or what stands in its way. */

import type { LoopTotal, LoopView } from "#engine";
import { useDoc } from "../model/index.ts";
import { Conditions, Formula, type Notation, useNamed } from "./Formula.tsx";

export function Trips({ loop, notation }: { loop: LoopView; notation: Notation }) {
  const named = useNamed();
  const { trips, obstacle } = loop;
  if (!trips) return <p class="loop-trips muted">No trip count: {named(obstacle ?? "")}.</p>;
  const { value, exact, formula, conditions, verdict, exits, each, total } = trips;
  return (
    <div class="loop-trips">
      <p>
        Trips: {!exact && "at most "}
        <Formula of={trips} notation={notation} />
        <Here value={value} formula={formula} /> <Conditions conditions={conditions} />
      </p>
      <p class="loop-verdict muted">
        {named(verdict)}
        {exits && `; ${exits.text}`}
      </p>
      {each && (
        <p>
          In each iteration of the loop at {each.outer}: <b class="loop-formula">{each.text}</b>
        </p>
      )}
      {total && <Total total={total} />}
    </div>
  );
}

function Here({ value, formula }: { value: number | null; formula: string }) {
  return value === null || String(value) === formula ? null : (
    <b class="loop-formula"> = {value}</b>
  );
}

/** A total has no iteration in it, so here alone a parameter called n can go by its name. */
function Total({ total }: { total: LoopTotal }) {
  const named = useNamed();
  const { nameOf } = useDoc();
  const { outer, exact, formula, value, conditions } = total;
  const n = formula.match(/(?<![\w$.])a\d+(?![\w$@])/g)?.find((it) => nameOf(it) === "n");
  const written = n
    ? formula.replace(new RegExp(`(?<![\\w$.])${n}(?![\\w$@])`, "g"), "n")
    : formula;
  return (
    <p>
      In all, over the loop at {outer}: {!exact && "at most "}
      <span class="loop-formula">{named(written)}</span>
      <Here value={value} formula={formula} />{" "}
      {n && <span class="loop-conditions">where n is the argument {n}, </span>}
      <Conditions conditions={conditions} />
    </p>
  );
}
