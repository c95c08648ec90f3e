/** The two facts that V8 reads from the heap. Each appears only where it changes the graph. */

import type { BuilderSettings } from "#engine";
import { useDoc } from "../../../model/index.ts";
import { Choice } from "./Choice.tsx";

const EXTENDED = [
  [false, "no variable"],
  [true, "a variable"],
] as const;

export function Assumptions({ settings }: { settings: BuilderSettings }) {
  const { options, setOptions, input } = useDoc();
  const isSource = input.value === "source";
  const { newTargetCandidates, inferredNewTarget, assumesExtendedContexts } = settings;
  const { newTarget, extendedContexts } = options.value;
  return (
    <>
      {(newTargetCandidates.length > 0 || newTarget !== undefined) && (
        <>
          <Choice
            label="new.target is in"
            value={newTarget}
            unset={inferredNewTarget ? `${inferredNewTarget} (inferred)` : "no register (assumed)"}
            choices={newTargetCandidates.map((register) => [register, register] as const)}
            onChange={(register) => setOptions({ newTarget: register })}
          />
          {!newTarget && !inferredNewTarget && (
            <p class="muted">
              Assumed: a register that is read before it is written is a <code>var</code>, and so
              undefined. A listing looks the same if it is <code>new.target</code>.
            </p>
          )}
        </>
      )}
      {assumesExtendedContexts !== undefined && (
        <>
          <Choice
            label="eval has declared"
            value={extendedContexts}
            unset={`${assumesExtendedContexts ? "a variable" : "no variable"} (${isSource ? "default" : "assumed"})`}
            choices={EXTENDED}
            onChange={(extended) => setOptions({ extendedContexts: extended })}
          />
          {extendedContexts === undefined && (
            <p class="muted">
              {!isSource && "Assumed: "}V8 checks a context for variables from a sloppy{" "}
              <code>eval</code> depending on what has run, and{" "}
              {isSource ? "the source does not show" : "no listing shows"} that.
            </p>
          )}
        </>
      )}
    </>
  );
}
