/** A loop's trip count, or what stands in its way. */

import type { LoopSafety, LoopView } from "#engine";
import { Conditions, Formula, type Notation, useNamed } from "./Formula.tsx";

const SAFETY: Record<LoopSafety, (takenTest: string) => string> = {
  loop: () => "always entered, and finite",
  body: (test) => `entered if ${test}, and finite`,
  "loop-unsafe": () => "always entered, and may never end",
  "body-unsafe": (test) => `entered if ${test}, and may never end`,
};

export function Trips({ loop, notation }: { loop: LoopView; notation: Notation }) {
  const named = useNamed();
  const { trips, obstacle } = loop;
  if (!trips) return <p class="loop-trips muted">No trip count: {named(obstacle ?? "")}.</p>;
  const { value, exact, formula, conditions, safety, takenTest } = trips;
  return (
    <p class="loop-trips">
      Trips: {!exact && "at most "}
      <Formula of={trips} notation={notation} />
      {value !== null && String(value) !== formula && <b class="loop-formula"> = {value}</b>}{" "}
      <Conditions conditions={conditions} />
      <span class="loop-safety muted">{SAFETY[safety](named(takenTest))}</span>
    </p>
  );
}
