/** The loop tree, with what the induction variable analysis has found up to the cursor. */

import { useState } from "preact/hooks";
import { useDoc, useQuery, useStep } from "../model/index.ts";
import { seenLoopsOf } from "../run/follow/loops.ts";
import { movesOf } from "../run/model/moves.ts";
import { Segmented } from "../ui/index.ts";
import { ArgumentFields } from "./ArgumentFields.tsx";
import { useMarksOfChosen } from "./choice.ts";
import type { Notation } from "./Formula.tsx";
import { LoopSection } from "./LoopSection.tsx";
import { spellArguments } from "./seen.ts";
import "./loops.css";

/** Past this many values in all, only the loop at the cursor starts open. */
const MANY_VALUES = 400;

const NOTATIONS = [
  { value: "formula", label: "Formula", title: "Closed forms in the iteration n" },
  { value: "art", label: "ART", title: "As Android's ART prints them, with i for the iteration" },
] as const;

export function LoopsTab() {
  const doc = useDoc();
  const { goToStep, stepAt, stepCount } = doc;
  const [notation, setNotation] = useState<Notation>("formula");
  const given = spellArguments(doc);
  const { value: view, error } = useQuery("loopsView", [given], { anyInput: true });
  const step = useStep("loops").value;
  useMarksOfChosen(view);

  if (error !== undefined) return <p class="message">{error}</p>;
  if (!view) return null;
  if (view.loops.length === 0) {
    return <p class="message">This function has no loop, so it has no induction variables.</p>;
  }

  const [stays, last] = [seenLoopsOf(doc).value, stepCount("loops") - 1];
  // While the run leads the cursor, it is the run that is being stepped, and not the analysis.
  const reached = stays.length > 0 && movesOf(doc).isFollowed.value ? last : (stepAt("loops") ?? 0);
  const crowded = view.loops.reduce((sum, loop) => sum + loop.values.length, 0) > MANY_VALUES;
  const replay = { reached, notation, stays };
  return (
    <div class="loops">
      <div class="toolbar">
        <ArgumentFields parameters={view.parameters} rejected={view.rejected} />
        <span class="spacer" />
        {reached < last && (
          <button type="button" class="button outlined" onClick={() => goToStep("loops", last)}>
            Show the result
          </button>
        )}
        <Segmented<Notation>
          label="Notation"
          value={notation}
          choices={NOTATIONS}
          onChange={setNotation}
        />
      </div>
      <div class="loops-tree">
        {view.loops.map((loop, index) => (
          <LoopSection
            key={loop.node}
            loop={loop}
            replay={replay}
            step={index === step?.loop ? step : undefined}
            startsOpen={!crowded || index === (step?.loop ?? 0)}
          />
        ))}
        <p class="loops-legend muted">
          <var>n</var> counts a loop's iterations from 0, and <code>r0@4</code> is what{" "}
          <code>r0</code> holds at offset 4. A plot has the outer loops in iteration 0; hollow
          points lie past the loop's end.
          {stays.length > 0 &&
            " Squares are what the run saw, in its stay in the loop that is nearest to its step."}
        </p>
      </div>
    </div>
  );
}
