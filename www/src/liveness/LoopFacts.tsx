/** What each loop assigns and where it resumes: together with liveness, these decide its phis. */

import type { LivenessLoop } from "#engine";
import { useDoc } from "../model/index.ts";
import { classes, RegisterChip } from "../ui/index.ts";

const MOST_LOOPS = 24;
const MOST_CHIPS = 40;

interface LoopFactsProps {
  loops: readonly LivenessLoop[];
  cursorRow: number | undefined;
}

export function LoopFacts({ loops, cursorRow = 0 }: LoopFactsProps) {
  const { goToLine } = useDoc();
  const isAround = (loop: LivenessLoop) => loop.firstRow <= cursorRow && cursorRow <= loop.lastRow;
  const shown = loops.length > MOST_LOOPS ? loops.filter(isAround) : loops;
  if (loops.length === 0) return null;
  return (
    <section aria-label="Loop assignments">
      <h2 class="caption">Loop assignments</h2>
      {shown.length < loops.length && (
        <p class="muted">Of {loops.length} loops, those around the cursor are shown.</p>
      )}
      {shown.map((loop) => (
        <div key={loop.header} class={classes("liveness-facts", { current: isAround(loop) })}>
          <button type="button" class="link" onClick={() => goToLine(loop.line)}>
            Loop @{loop.header}–{loop.end}
          </button>
          <dl>
            <Group registers={loop.withPhi} reason="Phi: assigned and live" />
            <Group registers={loop.assignedButDead} reason="No phi: dead at the header" />
            <Group registers={loop.liveButUnassigned} reason="No phi: never assigned" />
            {loop.resumes.length > 0 && (
              <div>
                <dt>Resumes</dt>
                <dd>
                  {loop.resumes
                    .map(
                      ({ suspendId, offset, isLeaf }) =>
                        `suspend ${suspendId} ${isLeaf ? "at" : "through the loop at"} @${offset}`,
                    )
                    .join(", ")}
                </dd>
              </div>
            )}
          </dl>
        </div>
      ))}
    </section>
  );
}

function Group({ registers, reason }: { registers: readonly string[]; reason: string }) {
  if (registers.length === 0) return null;
  return (
    <div>
      <dt>{reason}</dt>
      <dd>
        {registers.slice(0, MOST_CHIPS).map((register) => (
          <RegisterChip key={register} register={register} />
        ))}
        {registers.length > MOST_CHIPS && `and ${registers.length - MOST_CHIPS} more`}
      </dd>
    </div>
  );
}
