/** One value: its class, formula, conditions and plot; and, once chosen, all that is known of it. */

import { useEffect, useRef } from "preact/hooks";
import type { LoopValue, LoopView, RunLoop } from "#engine";
import { marksNode, useDoc } from "../model/index.ts";
import { classes, revealInPane } from "../ui/index.ts";
import { markOf, useChoice } from "./choice.ts";
import { Details } from "./Details.tsx";
import { Conditions, Formula, type Notation, useNamed } from "./Formula.tsx";
import { Sparkline } from "./Plot.tsx";
import { seenOf } from "./seen.ts";

/** How far the analysis has come, and how to write what it found. */
export interface Replay {
  reached: number;
  notation: Notation;
  /** What a run saw, to set beside that. */
  stays: RunLoop[];
}

interface Props {
  loop: LoopView;
  value: LoopValue;
  replay: Replay;
}

export function ValueRow({ loop, value, replay }: Props) {
  const named = useNamed();
  const { hover, nameOf, pointsAt } = useDoc();
  const { isChosen, toggleChoice } = useChoice();
  const row = useRef<HTMLLIElement>(null);
  const changed = value.step === replay.reached;
  useEffect(() => {
    if (changed) revealInPane(row.current);
  }, [changed]);

  const chosen = isChosen(value);
  const hovered = marksNode(hover.value, value.node);
  const counted = replay.reached >= loop.countedAt;
  const trips = counted ? (loop.trips?.plotted ?? undefined) : undefined;
  const seen = seenOf(replay.stays, loop, value);
  return (
    <li ref={row} class={classes("loop-value", { chosen, changed, hovered })}>
      <button
        type="button"
        class="loop-summary"
        aria-expanded={chosen}
        onClick={() => toggleChoice(loop, value)}
        {...pointsAt(markOf(loop, value))}
      >
        <span class="loop-place">
          <span class="loop-register">{value.register}</span> <i>{nameOf(value.register)}</i>{" "}
          <span class="muted">@{value.offset}</span>
        </span>{" "}
        <span class={`loop-class ${value.class}`}>{value.class}</span>{" "}
        <span class="loop-claim">
          {value.class === "unknown" ? (
            <span class="muted">{named(value.formula)}</span>
          ) : (
            <Formula of={value} notation={replay.notation} />
          )}{" "}
          <Conditions conditions={value.conditions} />
        </span>
        {(value.first || seen) && value.class !== "invariant" && (
          <Sparkline values={value.first ?? []} trips={trips} seen={seen} />
        )}
      </button>
      {chosen && <Details {...{ loop, value, trips, counted, seen }} />}
    </li>
  );
}
