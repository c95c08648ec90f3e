/** One loop: its trip count, and its values in groups. */

import { useState } from "preact/hooks";
import type { LoopKind, LoopsStep, LoopValue, LoopView } from "#engine";
import { useDoc } from "../model/index.ts";
import { classes } from "../ui/index.ts";
import { CycleChips } from "./CycleChips.tsx";
import { useChoice } from "./choice.ts";
import { Trips } from "./Trips.tsx";
import { type Replay, ValueRow } from "./ValueRow.tsx";

const PAGE = 100;
const DEEPEST_INDENT = 8;

const KINDS: Record<LoopKind, string> = {
  plain: "Loop",
  "for-in": "For-in loop",
  "for-of": "For-of loop",
  "single-pass": "Single-pass loop",
};

interface Props {
  loop: LoopView;
  replay: Replay;
  /** The step at the cursor, if it is in this loop. */
  step: LoopsStep | undefined;
  startsOpen: boolean;
}

export function LoopSection({ loop, replay, step, startsOpen }: Props) {
  const { pointsAt } = useDoc();
  const { isChosen } = useChoice();
  const [toggled, setToggled] = useState<boolean>();
  const open = toggled ?? (startsOpen || loop.values.some(isChosen));
  const title = `${KINDS[loop.kind]} at ${loop.header}`;
  const found = step?.cycle === undefined ? undefined : loop.cycles[step.cycle];
  const others = loop.values.filter((value) => !value.isHeaderPhi);
  const isSequence = (value: LoopValue) => !["invariant", "unknown"].includes(value.class);
  const group = (label: string, values: LoopValue[], folds = false) => (
    <Group {...{ label, values, folds, loop, replay }} />
  );
  return (
    <section
      class={classes("loop", { current: step !== undefined })}
      style={{ "--depth": Math.min(loop.depth, DEEPEST_INDENT) }}
      aria-label={title}
    >
      <header class="loop-head">
        <button
          type="button"
          class="loop-fold loop-title"
          aria-expanded={open}
          onClick={() => setToggled(!open)}
          {...pointsAt({ node: loop.node, lines: [loop.line, loop.endLine] })}
        >
          {title}
        </button>
        {replay.reached >= loop.countedAt && <Trips loop={loop} notation={replay.notation} />}
      </header>
      {found && (
        <p class="loop-found loop-nodes">
          <span class="caption">Component</span>
          <CycleChips cycle={found} />
        </p>
      )}
      {open && (
        <>
          {group(
            "Loop variables",
            loop.values.filter((value) => value.isHeaderPhi),
          )}
          {group("Derived", others.filter(isSequence))}
          {group(
            "Invariant",
            others.filter((value) => value.class === "invariant"),
            true,
          )}
          {group(
            "Unknown",
            others.filter((value) => value.class === "unknown"),
            true,
          )}
        </>
      )}
    </section>
  );
}

interface GroupProps {
  label: string;
  values: LoopValue[];
  /** It stays closed unless the cursor or the choice is in it. */
  folds: boolean;
  loop: LoopView;
  replay: Replay;
}

function Group({ label, values, folds, loop, replay }: GroupProps) {
  const { isChosen } = useChoice();
  const [toggled, setToggled] = useState<boolean>();
  const [limit, setLimit] = useState(PAGE);
  const found = values.filter((value) => value.step <= replay.reached);
  if (found.length === 0) return null;

  const stands = (value: LoopValue) => value.step === replay.reached || isChosen(value);
  const open = toggled ?? (!folds || found.some(stands));
  const shown = found.filter((value, index) =>
    open ? index < limit || stands(value) : value.step === replay.reached,
  );
  return (
    <div class="loop-group">
      <button
        type="button"
        class="loop-fold caption"
        aria-expanded={open}
        onClick={() => setToggled(!open)}
      >
        {label} ({found.length})
      </button>
      <ul>
        {shown.map((value) => (
          <ValueRow key={value.node} loop={loop} value={value} replay={replay} />
        ))}
      </ul>
      {open && found.length > limit && (
        <button type="button" class="link" onClick={() => setLimit(limit + PAGE)}>
          Show more
        </button>
      )}
    </div>
  );
}
