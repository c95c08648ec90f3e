/** Type feedback for the instruction that made the selected node, or else the one at the cursor. */

import type { Hint } from "#engine";
import { useAtCursor, useDoc, useQuery } from "../../../model/index.ts";
import { lineOf } from "../../../model/timeline.ts";
import { Choice } from "./Choice.tsx";

function spoken(hint: Hint): string {
  return hint === "NeverRan" ? "never ran" : hint;
}

/** With a node's `line`, it is only the menu, and the Node panel shows it. */
export function Feedback({ recorded = false, line }: { recorded?: boolean; line?: number }) {
  const { inspected, options, setOptions } = useDoc();
  const atCursor = useAtCursor("feedbackSite", (timelines, at) => [lineOf(timelines, at)]).value;
  const site = useQuery("feedbackSite", line ? [line] : undefined).value ?? atCursor;
  if (line !== undefined && !site) return null;
  const origin = inspected.value?.options.feedback ? "the run" : "the listing";
  const { hints } = options.value;
  const choose = (offset: number, hint: Hint | undefined) => {
    const others = hints.filter((chosen) => chosen.offset !== offset);
    setOptions({ hints: hint ? [...others, { offset, hint }] : others });
  };
  return (
    <>
      {site ? (
        <Choice
          label={`Feedback of ${site.mnemonic}`}
          value={hints.find(({ offset }) => offset === site.offset)?.hint}
          unset={site.recorded ? `${spoken(site.recorded)} (recorded)` : "not known"}
          choices={site.choices.map((hint) => [hint, spoken(hint)] as const)}
          onChange={(hint) => choose(site.offset, hint)}
        />
      ) : (
        <p class="muted">
          {recorded ? `Type feedback comes from ${origin}.` : "No type feedback is recorded."} Step
          to an operation to choose its own.
        </p>
      )}
      {hints.length > 0 && line === undefined && (
        <p class="muted">
          Chosen: {hints.map(({ offset, hint }) => `${spoken(hint)} at @${offset}`).join(", ")}.{" "}
          <button type="button" class="link" onClick={() => setOptions({ hints: [] })}>
            Clear
          </button>
        </p>
      )}
    </>
  );
}
